"""Django's sessions and users, read afresh for every request as ever, but by prepared queries."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.prepared import prepared

_sessions = prepared(lambda key: Session.objects.filter(session_key=key))
_users = prepared(lambda user_id: User.objects.filter(pk=user_id))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in _sessions(self.session_key):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()  # which forgets the key


class Passwords(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        return next(filter(self.user_can_authenticate, _users(user_id)), None)
