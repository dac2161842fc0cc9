"""How a form's POST is answered. static/forms.js is the other half."""

from collections.abc import Callable, Mapping
from functools import wraps
from hashlib import sha256
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

RETRY_SECONDS = 600


def done(go_to: str = "") -> HttpResponse:
    """Success. The form clears, and what changed arrives over the socket or on the next page."""
    return HttpResponse(status=204, headers={"HX-Redirect": go_to} if go_to else {})


def refused(errors: Mapping[str, str]) -> HttpResponse:
    """Messages by field name; the one under "" is about the whole form."""
    return JsonResponse({"errors": errors}, status=422)


def errors_of(*forms: BaseForm) -> dict[str, str]:
    return {
        form.add_prefix(name) if name in form.fields else "": " ".join(map(str, messages))
        for form in forms
        for name, messages in form.errors.items()
    }


def acts_once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A POST in one transaction. A retry of one that succeeded gets the same reply and changes nothing."""

    @require_POST
    @wraps(view)
    def once(request: HttpRequest, **route: Any) -> HttpResponse:
        key = request.headers.get("Idempotency-Key")
        memo = "reply:" + sha256(f"{request.path} {key}".encode()).hexdigest()
        with transaction.atomic():
            response: HttpResponse = cache.get(memo) or view(request, **route)
        if key and response.status_code == 204:
            cache.set(memo, response, RETRY_SECONDS)
        return response

    return once
