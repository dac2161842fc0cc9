from django.urls import include, path

from combat.site.health import health

urlpatterns = [path("health/", health), path("", include("combat.urls"))]
