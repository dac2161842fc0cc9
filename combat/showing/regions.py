"""Each audience's regions, rendered once however many screens show them."""

from collections.abc import Iterator
from contextlib import contextmanager

from combat.engine import schedule
from combat.fights import loading, recent
from combat.fights.documents import Snapshot
from combat.fights.recent import Recent
from combat.models import Encounter
from combat.showing import console, phone, sight
from combat.showing.fragments import remembered_for
from combat.showing.sight import Sight
from combat.viewers import Viewer

Regions = dict[str, str]


def group(encounter: Encounter, audience: str) -> str:
    return f"fight.{encounter.id}.{audience}"


@contextmanager
def _rendering(encounter: Encounter, snapshot: Snapshot) -> Iterator[Sight]:
    rules, fight = snapshot.rules, snapshot.fight
    with remembered_for(encounter.id, len(fight.combatants)):
        yield sight.dm_sight(rules, fight, schedule.agenda(rules, fight))


def for_everyone(encounter: Encounter, snapshot: Snapshot, lately: Recent) -> dict[str, Regions]:
    """By the group that each goes to."""
    seats, shown = loading.seats_of(encounter.campaign_id), {}
    with _rendering(encounter, snapshot) as whole:
        if encounter.status in (Encounter.Status.RUNNING, Encounter.Status.ENDED):
            public = sight.public_sight(whole, encounter.campaign)
            common = shown[group(encounter, "public")] = phone.public_regions(public, lately)
            for seat in seats:  # in one message, so that a phone paints once
                shown[group(encounter, seat.id)] = common | phone.seat_region(encounter, whole, public, seat)
        return shown | {group(encounter, "dm"): console.regions(encounter, whole, lately, seats)}


def for_viewer(viewer: Viewer, encounter: Encounter) -> dict[str, Regions]:
    campaign = encounter.campaign = viewer.campaign
    lately = recent.of(encounter)
    with _rendering(encounter, loading.snapshot_of(encounter, campaign)) as whole:
        if viewer.role == "dm":
            seats = loading.seats_of(campaign.id)
            return {group(encounter, "dm"): console.regions(encounter, whole, lately, seats)}
        public = sight.public_sight(whole, campaign)
        own = phone.seat_region(encounter, whole, public, viewer.seat) if viewer.seat else {}
        return {group(encounter, viewer.seat_id or "public"): phone.public_regions(public, lately) | own}
