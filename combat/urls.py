from django.urls import include, path

from combat.views import campaign, home, joining, sheets

# The DM and a seat reach these under their own addresses.
sheet_patterns = [
    path("character/new/", sheets.new_character),
    path("character/row/<slug:kind>/", sheets.blank_row),
    path("character/<slug:character_id>/", sheets.sheet_page),
    path("character/<slug:character_id>/save/", sheets.save_sheet),
]

seat_patterns = [
    path("", campaign.seat_page, name="seat"),
    path("take/", joining.take_character),
    *sheet_patterns,
]

dm_patterns = [
    path("", campaign.campaign_page, name="campaign"),
    path("settings/", campaign.change_settings, name="change_settings"),
    path("joining/", campaign.set_joining, name="set_joining"),
    path("code/", campaign.change_code, name="change_code"),
    path("table-link/", campaign.change_table_link, name="change_table_link"),
    path("delete/", campaign.delete_campaign, name="delete_campaign"),
    path("remove-seat/<slug:seat_id>/", campaign.remove_seat, name="remove_seat"),
    path("request/<slug:request_id>/", campaign.answer_request, name="answer_request"),
    path("character/<slug:character_id>/place/", sheets.place_character, name="place_character"),
    path("character/<slug:character_id>/delete/", sheets.delete_character, name="delete_character"),
    *sheet_patterns,
]

urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/<slug:token>/", home.use_link, name="sign_in"),
    path("new/", home.new_campaign, name="new_campaign"),
    path("join/", joining.join_page, name="join"),
    path("join/<slug:code>/", joining.join_page, name="join"),
    path("join/<slug:code>/sit/", joining.take_seat, name="take_seat"),
    path("join/<slug:code>/return/", joining.ask_for_seat, name="ask_for_seat"),
    path("c/<slug:campaign_id>/", include(dm_patterns)),
    path("c/<slug:campaign_id>/seat/<slug:seat_id>/", include(seat_patterns)),
    path("table/<slug:token>/", campaign.table_page, name="table"),
]
