"""One open screen's socket. It only shows; commands arrive over HTTP."""

import json
from typing import Any
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import Http404, HttpRequest
from django.urls import path, re_path

from campaigns import access
from campaigns.models import Seat
from combat import addresses, presence, push
from combat.screens import Screen, snapshot
from combat.viewers import viewer_of

NO_ACCESS = 4404  # live.js stops reconnecting on this close code


class ScreenConsumer(AsyncWebsocketConsumer):
    def __init__(self) -> None:
        super().__init__()
        self.heard: dict[str, int] = {}  # by group: messages received with no gap
        self.revisions: dict[str, int] = {}  # by group: the newest shown
        self.shown: dict[str, str] = {}
        self.held_seat: Seat | None = None  # stays None for a DM who is only looking in

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips disconnect() when a handler fails
            await self.leave()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to a thread to tidy database connections before every message.
        if group := message.get("group"):
            if group not in self.heard:
                return
            if message["number"] == self.heard[group] + 1:
                self.heard[group] += 1
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        host = headers.get(b"host", "")
        if not addresses.is_expected(host) or urlsplit(headers.get(b"origin", "")).netloc != host:
            await self.close()
            return
        await self.accept()
        await self.refresh()

    async def leave(self) -> None:
        await self.listen_to(set())
        await self.hold(None)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Anything from the page is its heartbeat."""
        if await push.sent_counts(set(self.heard)) != self.heard:
            await self.refresh()
        await self.send("{}")

    async def show(self, message: dict[str, Any]) -> None:
        if message["revision"] > self.revisions[message["group"]]:
            self.revisions[message["group"]] = message["revision"]
            await self.send_changes(message["regions"])

    async def refresh(self, message: object = None) -> None:
        while True:
            self.heard = await push.sent_counts(set(self.heard))
            try:
                screen, groups, seat = await database_sync_to_async(self.look)()
            except Http404:
                await self.leave()
                await self.close(NO_ACCESS)
                return
            if groups == set(self.heard):
                break
            await self.listen_to(groups)  # and look again, or a change made meanwhile would be missed
        self.revisions = dict.fromkeys(screen.groups, screen.revision)
        await self.send_changes(dict.fromkeys(self.shown, "") | screen.regions)
        await self.hold(seat)

    def look(self) -> tuple[Screen, set[str], Seat | None]:
        """Check access afresh, just as a page load would, and take a snapshot."""
        request = HttpRequest()
        request.session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        request.user = get_user(request)
        viewer = viewer_of(request, **self.scope["url_route"]["kwargs"])
        screen = snapshot(viewer)
        groups = {*screen.groups, *(push.campaign_group(viewer.campaign, role) for role in ("", viewer.role))}
        holds_seat = viewer.seat and viewer.seat.browser == access.browser_of(request)
        return screen, groups, viewer.seat if holds_seat else None

    async def listen_to(self, groups: set[str]) -> None:
        for group in groups - set(self.heard):
            await self.channel_layer.group_add(group, self.channel_name)
        for group in set(self.heard) - groups:
            await self.channel_layer.group_discard(group, self.channel_name)
        self.heard = dict.fromkeys(groups, 0)

    async def hold(self, seat: Seat | None) -> None:
        if seat != self.held_seat and (counted := seat or self.held_seat):
            self.held_seat = seat
            await database_sync_to_async(presence.count_socket)(counted, 1 if seat else -1)

    async def send_changes(self, regions: dict[str, str]) -> None:
        changed = {name: html for name, html in regions.items() if self.shown.get(name) != html}
        if changed:
            self.shown |= changed
            await self.send(json.dumps(changed, ensure_ascii=False))


screen: Any = ScreenConsumer.as_asgi()  # path() is typed for views alone
routes: list[Any] = [
    path("c/<slug:campaign_id>/live/", screen),
    path("c/<slug:campaign_id>/live/<slug:encounter_id>", screen),
    path("c/<slug:campaign_id>/seat/<slug:seat_id>/live/", screen),
    path("c/<slug:campaign_id>/seat/<slug:seat_id>/live/<slug:encounter_id>", screen),
    path("table/<slug:token>/live/", screen),
    path("table/<slug:token>/live/<slug:encounter_id>", screen),
    re_path("", screen),  # names no campaign, so it is turned away like any stranger
]
