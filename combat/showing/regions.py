"""Each audience's regions, rendered once however many screens show them."""

from combat.engine import schedule
from combat.engine.action import Action
from combat.fights import loading, recent
from combat.fights.documents import Snapshot
from combat.fights.recent import Recent
from combat.models import Encounter
from combat.showing import console, phone, sight
from combat.viewers import Viewer

Regions = dict[str, str]


def group(encounter: Encounter, audience: str) -> str:
    return f"fight.{encounter.id}.{audience}"


def for_everyone(
    encounter: Encounter, snapshot: Snapshot, pending: list[Action], lately: Recent
) -> dict[str, Regions]:
    """By the group that each goes to."""
    whole = sight.dm_sight(snapshot.rules, snapshot.fight, pending)
    seats = list(encounter.campaign.seats.all())
    shown = {}
    if encounter.status in (Encounter.Status.RUNNING, Encounter.Status.ENDED):
        public = sight.public_sight(whole, encounter.campaign)
        common = shown[group(encounter, "public")] = phone.public_regions(public, lately)
        for seat in seats:  # in one message, so that a phone paints once
            shown[group(encounter, seat.id)] = common | phone.seat_region(encounter, whole, public, seat)
    return shown | {group(encounter, "dm"): console.regions(encounter, whole, lately, seats)}


def for_viewer(viewer: Viewer, encounter: Encounter) -> dict[str, Regions]:
    encounter.campaign = viewer.campaign
    snapshot = loading.snapshot_of(encounter, viewer.campaign)
    whole = sight.dm_sight(snapshot.rules, snapshot.fight, schedule.agenda(snapshot.rules, snapshot.fight))
    lately = recent.of(encounter)
    if viewer.role == "dm":
        return {
            group(encounter, "dm"): console.regions(
                encounter, whole, lately, list(viewer.campaign.seats.all())
            )
        }
    public = sight.public_sight(whole, viewer.campaign)
    common = phone.public_regions(public, lately)
    if viewer.seat is None:
        return {group(encounter, "public"): common}
    return {
        group(encounter, viewer.seat.id): common | phone.seat_region(encounter, whole, public, viewer.seat)
    }
