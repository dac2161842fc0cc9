"""What each viewer's screen holds: regions of HTML, by the id of the element that each one fills."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from combat import lobby
from combat.viewers import Viewer


@dataclass(frozen=True)
class Screen:
    regions: dict[str, str]
    groups: tuple[str, ...] = ()  # where push.publish sends newer regions; push.refresh needs none
    revision: int = 0  # for dropping stale pushes; it counts secret steps, so no client ever gets it


def snapshot(viewer: Viewer) -> Screen:
    """The whole screen as it stands, for a page's first render and for its socket. May raise Http404."""
    if viewer.role == "dm":
        return Screen(lobby.dm_regions(viewer.campaign) | lobby.request_regions(viewer.campaign))
    regions: dict[str, str] = {"fight": render_to_string("combat/no_fight.html", {"role": viewer.role})}
    if viewer.seat:
        regions |= lobby.seat_regions(viewer.seat)
    return Screen(regions)


def live_page(request: HttpRequest, template: str, viewer: Viewer, **context: object) -> HttpResponse:
    """A page that base.html connects to the viewer's socket."""
    regions = snapshot(viewer).regions
    shell = {"title": viewer.campaign.name, "home": viewer.home, "socket_path": viewer.socket_path}
    return render(request, template, {**shell, "regions": regions, **context})
