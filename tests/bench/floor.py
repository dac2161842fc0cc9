"""The floor: a bare Channels relay. A POST commits one row, and 8 KB goes to every socket."""

import os

from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import path

settings.configure(
    ROOT_URLCONF=__name__,
    ALLOWED_HOSTS=["127.0.0.1"],
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": "floor.sqlite3",
            "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"},
        }
    },
)


def command(_request):
    text = os.urandom(4000).hex()
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS step (text TEXT)")
        cursor.execute("INSERT INTO step VALUES (%s)", [text[:200]])
    async_to_sync(get_channel_layer().group_send)("table", {"type": "show", "text": text})
    return HttpResponse(status=204)


class Screen(AsyncWebsocketConsumer):
    groups = ("table",)

    async def connect(self):
        await self.accept()
        await self.send("{}")

    async def show(self, message):
        await self.send(message["text"])


urlpatterns = [path("", command)]
application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": Screen.as_asgi()})
