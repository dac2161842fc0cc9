"""The cache and the channel layer for several processes. Both carry on alone while Redis is away."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from combat.site.layer import LocalLayer, Message

logger = logging.getLogger(__name__)

PATIENCE = {"socket_timeout": 1, "socket_connect_timeout": 1}
RETRY_SECONDS = 0.5


class Link:
    """This process's hold on Redis. After one failure nobody waits for it, until a thread finds it back."""

    def __init__(self) -> None:
        self.redis = RedisCache(settings.REDIS_URL, {"OPTIONS": PATIENCE, "KEY_PREFIX": "roundcaller"})
        self.stand_in = LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
        self.cut_off = False
        self.missed: set[str] = set()  # keys written meanwhile, which are stale in Redis
        self.changing = threading.Lock()

    def use(self, work: Callable[[BaseCache], Any], writes: str = "") -> Any:
        if not self.cut_off:
            try:
                return work(self.redis)
            except RedisError as error:
                self.lose(error)
        with self.changing:
            if self.cut_off:
                self.missed.update([writes] if writes else [])
                return work(self.stand_in)
        return self.use(work, writes)

    def lose(self, error: Exception) -> None:
        with self.changing:
            if not self.cut_off:
                self.cut_off = True
                logger.warning("Redis is away, so screens catch up at their heartbeats: %s", error)
                threading.Thread(target=self._regain, daemon=True).start()

    def _regain(self) -> None:
        while True:
            time.sleep(RETRY_SECONDS)
            with suppress(RedisError):
                self.redis.set("probe", 1)  # outside the lock, since this is what may hang
                with self.changing:
                    self.redis.delete_many(self.missed)
                    self.missed.clear()
                    self.stand_in.clear()
                    self.cut_off = False
                logger.info("Redis is back")
                return


link = cache(Link)  # Django makes a cache for each request, and each would open a connection of its own


class SharedCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    @property
    def cut_off(self) -> bool:
        return link().cut_off

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        return link().use(lambda it: it.get(key, default))

    def get_many(self, keys: Any, version: int | None = None) -> Any:
        return link().use(lambda it: it.get_many(keys)) if keys else {}

    def add(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> Any:
        return link().use(lambda it: it.add(key, value, timeout), key)

    def set(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        link().use(lambda it: it.set(key, value, timeout), key)

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> Any:
        try:
            return link().use(lambda it: it.incr(key, delta), key)
        except ValueError:  # Redis went or came back just after the caller added the key
            self.add(key, delta)
            return delta

    def delete(self, key: str, version: int | None = None) -> Any:
        return link().use(lambda it: it.delete(key), key)

    def clear(self) -> None:
        link().use(lambda it: it.clear())


class SharedLayer(LocalLayer):
    """Sockets wait on local queues. The process subscribes once to each of their groups, and relays."""

    INBOX = "inbox"

    def __init__(self) -> None:
        super().__init__()
        hosts = [{"address": settings.REDIS_URL, **PATIENCE}]
        self.relay = RedisPubSubChannelLayer(hosts=hosts, prefix="roundcaller")
        self.unsubscribed: set[str] = set()
        self.tasks: list[asyncio.Task[None]] = []

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        if all(task.done() for task in self.tasks):
            self.tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._resubscribe())]
            await asyncio.sleep(0)  # for the inbox to open
        await self._subscribe(group)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self.members:
            self.unsubscribed.discard(group)
            await self._tell("group_discard", group, self.INBOX)

    async def group_send(self, group: str, message: Message) -> None:
        if not await self._tell("group_send", group, {"to": group, "message": message}):
            await super().group_send(group, message)

    async def _tell(self, method: str, *arguments: object) -> bool:
        if link().cut_off:
            return False
        try:
            await getattr(self.relay, method)(*arguments)
        except RedisError as error:
            link().lose(error)
            return False
        return True

    async def _subscribe(self, group: str) -> None:
        if not await self._tell("group_add", group, self.INBOX):
            self.unsubscribed.add(group)

    async def _resubscribe(self) -> None:
        """redis-py renews the subscriptions that it had. These are the ones asked for while it was away."""
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            owed, self.unsubscribed = self.unsubscribed, set()
            for group in owed & self.members.keys():
                await self._subscribe(group)

    async def _listen(self) -> None:
        while True:
            with suppress(RedisError):  # only the first call speaks to Redis; the rest wait on a queue
                relayed = await self.relay.receive(self.INBOX)
                await super().group_send(relayed["to"], relayed["message"])
