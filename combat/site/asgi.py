import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat.site.settings")
pages = get_asgi_application()

from combat.consumer import routes  # noqa: E402 (models load only once Django is set up)

application = ProtocolTypeRouter({"http": pages, "websocket": CookieMiddleware(URLRouter(routes))})
