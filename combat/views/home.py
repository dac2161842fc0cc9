"""The first page, and signing in."""

from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns import access, sign_in
from campaigns.models import Campaign, Seat
from combat.forms import CampaignForm
from combat.replies import acts_once, done, errors_of, refused


def home(request: HttpRequest) -> HttpResponse:
    seats = Seat.objects.filter(browser=access.browser_of(request)).select_related("campaign")
    if not request.user.is_authenticated:
        return render(request, "campaigns/door.html", {"seats": seats})
    campaigns = Campaign.objects.filter(owner=request.user).prefetch_related("characters").reverse()
    return render(request, "campaigns/home.html", {"campaigns": campaigns, "form": CampaignForm()})


@acts_once
def new_campaign(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        raise Http404
    form = CampaignForm(request.POST, instance=Campaign(owner=request.user))
    if not form.is_valid():
        return refused(errors_of(form))
    return done(reverse("campaign", args=[form.save().id]))


def use_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, since terminals, chat apps and browsers fetch links unasked."""
    if request.method == "POST" and (user := sign_in.redeem(token)):
        login(request, user)
        return redirect("home")
    if sign_in.is_good(token):
        return render(request, "campaigns/sign_in.html", {"good": True})
    if request.user.is_authenticated:
        return redirect("home")
    return render(request, "campaigns/sign_in.html", status=404)
