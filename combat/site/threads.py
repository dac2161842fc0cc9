"""Threads that outlive a request. Django would start one for each, and open the database afresh in it."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext

MOST_IDLE = 8

Application = Callable[[Any, Any, Any], Awaitable[None]]


def on_kept_threads(application: Application) -> Application:
    """A request still has a thread to itself, so a slow one holds up no other."""
    idle: list[ThreadPoolExecutor] = []

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        thread = idle.pop() if idle else ThreadPoolExecutor(max_workers=1)
        try:
            async with ThreadSensitiveContext(executor=thread):
                await application(scope, receive, send)
        except BaseException:
            thread.shutdown(wait=False)
            raise
        if len(idle) < MOST_IDLE:
            idle.append(thread)
        else:
            thread.shutdown(wait=False)

    return serve
