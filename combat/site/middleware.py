from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.middleware.csrf import get_token

from combat import addresses

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
UNEXPECTED_HOST = "Roundcaller does not answer to this name. Its host can add it to ROUNDCALLER_HOST_NAMES."

View = Callable[[HttpRequest], HttpResponse]


def guard(get_response: View) -> View:
    """What holds for every page: a known host, the content policy, and no stale copy."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not addresses.is_expected(request.get_host()):
            return HttpResponseBadRequest(UNEXPECTED_HOST, content_type="text/plain")
        get_token(request)  # sets the cookie from which forms.js fills the CSRF header
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        response["Cache-Control"] = "no-store"
        return response

    return middleware
