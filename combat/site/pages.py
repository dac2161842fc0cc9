"""How an HTTP request reaches Django: on a thread that outlives it, and in one trip."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

MOST_IDLE = 8


class Pages(ASGIHandler):
    """Django's own handler starts a thread for each request, and opens the database afresh in it. It also
    passes between that thread and the event loop at each middleware, though every view here is synchronous.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """A request still has a thread to itself, so a slow one holds up no other."""
        thread = self.idle.pop() if self.idle else ThreadPoolExecutor(max_workers=1)
        try:
            async with ThreadSensitiveContext(executor=thread):
                await super().__call__(scope, receive, send)
        except BaseException:
            thread.shutdown(wait=False)
            raise
        if len(self.idle) < MOST_IDLE:
            self.idle.append(thread)
        else:
            thread.shutdown(wait=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
