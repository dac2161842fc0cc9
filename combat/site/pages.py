"""How an HTTP request reaches Django: on a thread that outlives it, and in one trip."""

from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

MOST_IDLE = 16


class Pages(ASGIHandler):
    """Django's own handler starts a thread for each request, and opens the database afresh in it. It also
    passes between that thread and the event loop at each middleware, though every view here is synchronous.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """A request still has a thread to itself, so a slow one holds up no other."""
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        thread = self.idle.pop() if self.idle else ThreadPoolExecutor(max_workers=1)
        try:
            response = await sync_to_async(self.answer, thread_sensitive=False, executor=thread)(scope, body)
        except BaseException:
            thread.shutdown(wait=False)
            raise
        if len(self.idle) < MOST_IDLE:
            self.idle.append(thread)
        else:
            thread.shutdown(wait=False)
        await self.send_response(response, send)

    def answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        """No view streams, so the request is finished with before its response is sent."""
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = refusal if request is None else self.get_response(request)
            assert response is not None
            response.close()
            return response
