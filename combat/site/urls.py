from django.urls import include, path

urlpatterns = [path("", include("combat.urls"))]
