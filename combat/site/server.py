"""Daphne, with bounds on what one client can make it hold or do."""
# ruff: noqa: N802, N815 (these names are Twisted's)

from daphne.server import Server  # isort: skip (it must install its reactor before Twisted is imported)

import asyncio
import logging
import time
from typing import Any, cast

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.error import CannotListenError
from twisted.python.failure import Failure

from campaigns.importing.intake import MAX_UPLOAD

logger = logging.getLogger(__name__)

MEGABYTE = 2**20
LARGEST_PUSH = 8 * MEGABYTE  # the console of a 500-combatant fight
LARGEST_BACKLOG = 2 * MEGABYTE
LARGEST_FRAME = 125  # a page sends only heartbeats, and no control frame is longer
MOST_FRAMES, FRAME_WINDOW_SECONDS = 50, 5
LINGER_SECONDS = 5
WINDOW_BITS = 13


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Twisted takes in a whole body before Django sees any of it."""

    too_large = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)  # Django does, and off the event loop

    def gotLength(self, length: int | None) -> None:
        kind = self.getHeader(b"content-type") or b""
        is_upload = kind.startswith(b"multipart/form-data")
        self.room = MAX_UPLOAD + MEGABYTE if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        super().gotLength(length)
        if (length or 0) > self.room:
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.room -= len(data)
        if self.room < 0 and not self.too_large:
            self.refuse()
        if not self.too_large:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if not self.too_large:
            super().requestReceived(*request_line)

    def refuse(self) -> None:
        self.too_large = True
        body = f"That is too large. A file can be at most {MAX_UPLOAD // MEGABYTE} MB."
        head = f"Content-Type: text/plain\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.transport.write(f"HTTP/1.1 413 Content Too Large\r\n{head}\r\n\r\n{body}".encode())
        # Closing at once would reset the connection, and a browser still sending would miss the answer.
        asyncio.get_event_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne buffers without limit in both directions. A dropped page reconnects, and loses nothing."""

    backlog: int | None = None  # bytes sent since the client stopped reading
    frames, window_ends = 0, 0.0

    def onOpen(self) -> None:
        # Twisted tells a transport's producer when its buffer fills and drains.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        super().onOpen()

    def pauseProducing(self) -> None:
        self.backlog = self.backlog or 0

    def resumeProducing(self) -> None:
        self.backlog = None

    stopProducing = resumeProducing

    def serverSend(self, content: str, binary: bool = False) -> None:
        if self.state in (self.STATE_CLOSING, self.STATE_CLOSED):
            return
        if self.backlog is not None:
            if self.backlog > LARGEST_BACKLOG:
                self.drop("reads nothing")
                return
            self.backlog += len(content)
        super().serverSend(content, binary)

    def onFrameBegin(self) -> None:
        if (now := time.monotonic()) > self.window_ends:
            self.frames, self.window_ends = 0, now + FRAME_WINDOW_SECONDS
        self.frames += 1
        super().onFrameBegin()
        if self.frames > MOST_FRAMES:
            self.drop("sends too much")

    def drop(self, why: str) -> None:
        logger.warning("Dropped a socket that %s", why)
        self.dropConnection(abort=True)


def accept_deflate(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
    offer = next((offer for offer in offers if isinstance(offer, PerMessageDeflateOffer)), None)
    if offer is None:
        return None
    # Pushes are short, and zlib's usual 256 KB a socket would only slow them.
    window = min(WINDOW_BITS, offer.request_max_window_bits or WINDOW_BITS)
    return PerMessageDeflateOfferAccept(offer, window_bits=window, mem_level=5)  # type: ignore[no-untyped-call]


class TableServer(Server):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        limits = {"websocket_max_message_size": LARGEST_PUSH, "websocket_max_frame_size": LARGEST_FRAME}
        super().__init__(*args, **limits, **options)

    def listen_success(self, port: object) -> None:
        """The first moment at which Daphne's factories exist, and still before any connection."""
        super().listen_success(port)
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(perMessageCompressionAccept=accept_deflate)
        build = self.http_factory.buildProtocol

        def build_bounded(address: object) -> object:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded

    def listen_error(self, failure: Failure) -> None:
        """Daphne would only log it, and exit as though all were well."""
        self.refusal = cast(CannotListenError, failure.value).socketError.strerror
        self.stop()
