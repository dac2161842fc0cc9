"""Who may open what. Whoever may not gets a 404, and so learns nothing."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Seat
from campaigns.tokens import new_token


def browser_of(request: HttpRequest) -> str | None:
    """The secret by which a player's browser is known, if it has ever asked for a seat."""
    browser: str | None = request.session.get("browser")
    return browser


def name_browser(request: HttpRequest) -> str:
    browser: str = request.session.setdefault("browser", new_token())
    return browser


def dm_campaign(request: HttpRequest, campaign_id: str) -> Campaign:
    return get_object_or_404(Campaign, id=campaign_id, owner=request.user.pk)


def table_campaign(token: str) -> Campaign:
    return get_object_or_404(Campaign, table_token=token)


def seat_of(request: HttpRequest, campaign: Campaign) -> Seat | None:
    """The seat that this browser holds in the campaign."""
    return campaign.seats.filter(browser=browser_of(request)).first()


def open_seat(request: HttpRequest, campaign_id: str, seat_id: str) -> Seat:
    """A seat is open to the browser that holds it, and to the campaign's DM."""
    seat = get_object_or_404(Seat.objects.select_related("campaign"), id=seat_id, campaign=campaign_id)
    if seat.browser != browser_of(request) and seat.campaign.owner_id != request.user.pk:
        raise Http404
    return seat
