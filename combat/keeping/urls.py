from django.urls import URLPattern, URLResolver, include, path

from combat.keeping import views

dm_patterns = [
    path("data/", views.data_page, name="campaign_data"),
    path("export/", views.export, name="export_campaign"),
    path("restore/", views.restore_campaign, name="restore_campaign"),
    path("erase/", views.erase_campaign, name="erase_campaign"),
    path("character/<slug:character_id>/restore/", views.restore_character, name="restore_character"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("import/", views.import_file, name="import_campaign"),
    path("c/<slug:campaign_id>/", include(dm_patterns)),
]
