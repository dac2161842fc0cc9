"""The console, and the panels that open over it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from combat.engine import ground, initiative, schedule, striking
from combat.engine.clock import FIRST, LAST, segment_name
from combat.engine.combatant import MONSTERS, PARTY
from combat.engine.declaration import NOTHING
from combat.fights import loading
from combat.fights.views.course import FATES
from combat.fights.views.rulings import OUT
from combat.models import Encounter
from combat.muster.forms import FiguresForm, MonsterForm
from combat.rolling.habits import Habits
from combat.screens import live_page
from combat.showing import cards, console, phrases, roster
from combat.showing.fragments import fragment, labelled, token, when
from combat.showing.sight import Sight, dm_sight
from combat.viewers import viewer_of

MOST_PLACES = 40  # actions offered as something to follow


def console_page(request: HttpRequest, **route: str) -> HttpResponse:
    viewer = viewer_of(request, **route)
    encounter = loading.named(viewer)
    return live_page(
        request,
        "fight/console.html",
        viewer,
        base=console.base_of(encounter),
        ready=encounter.status == Encounter.Status.READY,
        tour="tour" in request.GET,
        form=MonsterForm(campaign=viewer.campaign),
        campaign=viewer.campaign,
    )


def _looking(request: HttpRequest, route: dict[str, str]) -> tuple[Encounter, Sight]:
    viewer = viewer_of(request, **route)
    encounter = loading.named(viewer)
    snapshot = loading.snapshot_of(encounter, viewer.campaign)
    return encounter, dm_sight(
        snapshot.rules, snapshot.fight, schedule.agenda(snapshot.rules, snapshot.fight)
    )


def combatant_panel(request: HttpRequest, who: str, **route: str) -> HttpResponse:
    encounter, sight = _looking(request, route)
    rules, fight = sight.rules, sight.fight
    if who not in fight.combatants:
        raise Http404
    combatant = fight.combatants[who]
    engaged = ground.foes_engaged(fight).get(who, [])
    foes = [it for it in fight.combatants.values() if it.side != combatant.side and it.standing]
    usual = fight.round.declarations.get(who) or (
        Habits(rules, fight).of(combatant) if combatant.able else NOTHING
    )
    die = fight.round.dice.get(initiative.roller_of(rules, combatant))
    context = {
        "base": console.base_of(encounter),
        "campaign": encounter.campaign,
        "rules": rules,
        "it": combatant,
        "round": str(fight.round.number),
        "phase": fight.phase,
        "band": [it for it in fight.combatants.values() if combatant.band and it.band == combatant.band],
        "plan": fragment(
            "plan", cards.plan(sight, combatant, usual, declared=who in fight.round.declarations)
        )
        if fight.phase not in ("ready", "ended") and combatant.able
        else None,
        "actions": _actions(sight, who),
        "places": _places(sight, who),
        "die": die.value if die and fight.phase != "declare" else None,
        "effects": [(effect.label, roster.effect_text(sight, effect)) for effect in combatant.effects],
        "conditions": console.CONDITIONS,
        "engaged": [fight.combatants[foe] for foe in engaged],
        "foes": [foe for foe in foes if foe.id not in engaged],
        "feet": min((ground.distance(fight, combatant, foe) for foe in foes), default=fight.distance),
        "sides": dict.fromkeys([PARTY, MONSTERS, *(it.side for it in fight.combatants.values())]),
        "outs": OUT,
        "ac": striking.armour_class(combatant),
        "figures": FiguresForm(sheet=combatant.sheet, campaign=encounter.campaign)
        if combatant.character is None
        else None,
    }
    return render(request, "fight/panel_combatant.html", context)


def _actions(sight: Sight, who: str) -> list[tuple[str, str, str]]:
    return [
        (token(action.id), phrases.headline(action, sight.name), labelled(when(sight.rules, action.time)))
        for action in sight.pending
        if action.who == who and action.kind != "expire"
    ]


def _places(sight: Sight, who: str) -> list[tuple[str, str]]:
    """Where the DM can move an action to."""
    if sight.rules.has_segments:
        return [
            (str(n), f"segment {n}" if FIRST < n < LAST else segment_name(n)) for n in range(FIRST, LAST + 1)
        ]
    others = {action.time: action for action in sight.pending if action.who and action.who != who}
    return [(token(it.id), f"after {sight.name(it.who)}") for it in list(others.values())[:MOST_PLACES]]


def fight_panel(request: HttpRequest, **route: str) -> HttpResponse:
    encounter, sight = _looking(request, route)
    fight = sight.fight
    context = {
        "base": console.base_of(encounter),
        "fight": fight,
        "name": encounter.name,
        "round": str(fight.round.number),
        "next_round": max(fight.round.number + 1, 1),
        "events": _actions(sight, ""),
        "places": _places(sight, ""),
        "outside": encounter.campaign.characters.exclude(id__in=list(fight.combatants)),
    }
    return render(request, "fight/panel_fight.html", context)


def ending_panel(request: HttpRequest, **route: str) -> HttpResponse:
    encounter, sight = _looking(request, route)
    standing = (
        [it for it in members if it.standing and it.side != PARTY and it.character is None]
        for members in sight.groups
    )
    foes = [(members[0].band or members[0].id, sight.band_name(members)) for members in standing if members]
    return render(
        request, "fight/panel_ending.html", {"base": console.base_of(encounter), "foes": foes, "fates": FATES}
    )
