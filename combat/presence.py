"""Which seats have a phone connected, counted in the cache because it is no record worth keeping."""

from django.core.cache import cache

from campaigns.models import Seat
from combat import push


def is_connected(seat: Seat) -> bool:
    return bool(cache.get(_counter(seat)))


def count_socket(seat: Seat, change: int) -> None:
    cache.add(_counter(seat), 0, timeout=None)
    cache.incr(_counter(seat), change)
    push.refresh(seat.campaign, "dm")


def _counter(seat: Seat) -> str:
    return f"sockets:{seat.id}"
