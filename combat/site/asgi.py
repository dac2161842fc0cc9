import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

from combat.site.threads import on_kept_threads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat.site.settings")
pages = on_kept_threads(get_asgi_application())

from combat.consumer import routes  # noqa: E402 (models load only once Django is set up)

application = ProtocolTypeRouter({"http": pages, "websocket": CookieMiddleware(URLRouter(routes))})
