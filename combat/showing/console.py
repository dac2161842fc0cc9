"""The regions of the DM's console."""

from collections.abc import Container
from typing import NamedTuple, get_args

from django.utils.safestring import SafeString

from campaigns.models import Seat
from combat import presence
from combat.engine import initiative, morale, surprise
from combat.engine.action import Action
from combat.engine.combatant import MONSTERS, PARTY, Combatant
from combat.engine.effect import Condition
from combat.fights.recent import Recent
from combat.models import Encounter, Step
from combat.rolling import answers
from combat.rolling.habits import Habits
from combat.showing import cards, choices, log, phrases, roster, summary, track
from combat.showing.fragments import address, fragment, fragments, labelled, region, token, when
from combat.showing.sight import Sight, group_name

MOST_ROWS = 24
CONDITIONS = tuple(it for it in get_args(Condition) if it not in ("gripping", "last"))


class GridRow(NamedTuple):
    id: str  # of a band, or of one who stands alone
    first: str
    name: str
    status: str
    ready: bool
    usual: str
    choices: tuple[choices.Choice, ...]
    targets: SafeString
    roller: str
    die: str
    base: str
    hidden: bool


def base_of(encounter: Encounter) -> str:
    return address("console", encounter.campaign_id, encounter.id)


def regions(encounter: Encounter, sight: Sight, recent: Recent, seats: list[Seat]) -> dict[str, str]:
    base = base_of(encounter)
    return {
        "bar": _bar(encounter, sight, recent, base),
        "now": _now(encounter, sight, seats, base),
        "due": _due(sight, base),
        "track": track.render(sight) if sight.fight.phase not in ("ready", "ended") else "",
        "roster": roster.render(sight, base),
        "log": log.render(recent.lines),
    }


def stage(sight: Sight) -> str:
    fight = sight.fight
    if fight.phase in ("ready", "ended"):
        return {"ready": "Before the fight", "ended": "After the fight"}[fight.phase]
    return f"Surprise, segment {fight.free_segment}" if fight.free_segment else f"Round {fight.round.number}"


def _bar(encounter: Encounter, sight: Sight, recent: Recent, base: str) -> SafeString:
    undo = recent.latest
    own = None if undo.by_dm else recent.latest_of_dm
    return region(
        "bar",
        base=base,
        name=encounter.name,
        stage=stage(sight),
        rules=sight.rules,
        before=sight.fight.phase == "ready",
        under_way=encounter.status == Encounter.Status.RUNNING,
        undo=undo if undo.kind == Step.Kind.MOVE else None,
        stops=undo.kind == Step.Kind.BARRIER and undo.number > 0,
        own=own if own and own.kind == Step.Kind.MOVE else None,
        redo=encounter.redo[-1] if encounter.redo else None,
    )


def _now(encounter: Encounter, sight: Sight, seats: list[Seat], base: str) -> SafeString:
    fight = sight.fight
    context = {"base": base, "round": str(fight.round.number)}
    if encounter.status == Encounter.Status.PAUSED:
        return region("now_paused", **context)
    if fight.phase == "ready":
        return _ready(encounter, sight, base)
    if fight.phase == "ended":
        return summary.render(sight, base)
    if fight.phase == "over":
        foes_left = any(it.still_a_threat and it.side != PARTY for it in fight.combatants.values())
        return region(
            "now_over",
            foes_left=foes_left,
            surprise=fight.round.number < 0,
            number=max(fight.round.number, 0) + 1,
            **context,
        )
    if not sight.beat and fight.phase == "resolve":
        rollers = [(token(it), _roller_name(sight, it)) for it in initiative.wanted_dice(sight.rules, fight)]
        return region("now_dice", rollers=rollers, faces=sight.rules.die, **context)
    here = {seat.id: presence.is_connected(seat) for seat in seats}
    if fight.phase == "declare":
        return _declarations(encounter, sight, here, base)
    names = {seat.id: seat.name for seat in seats if here[seat.id]}
    asked = [action for action in sight.beat if action.kind not in ("choose", "wait")]
    asks = [
        cards.ask(sight, sight, action)._replace(
            theirs=names.get(action.who and fight.combatants[action.who].controller, "")
        )
        for action in asked[:MOST_ROWS]
    ]
    call = any(action.kind == "call" for action in sight.beat)
    if not asks or call:
        choosing = {
            action.who for action in (sight.pending if call else sight.beat) if action.kind == "choose"
        }
        return region(
            "now_choose",
            rows=_grid(sight, choosing, here, base, usual=not call),
            ask=" ".join(token(action.id) for action in sight.beat),
            call=call,
            waiting=[phrases.headline(action, sight.name) for action in sight.beat if action.kind == "wait"],
            at=labelled(when(sight.rules, sight.cursor)),
            **context,
        )
    return region(
        "now_beat",
        asks=fragments("ask_dm", ((ask, CONDITIONS if ask.kind == "effect" else ()) for ask in asks)),
        unlisted=len(asked[MOST_ROWS:]),
        rest=" ".join(token(it.id) for it in asked[MOST_ROWS:] if _goes_unlisted(sight, it, names)),
        form_id=f"beat-{fight.round.number}-{fight.round.beat}",
        rolls=any(ask.rolls or ask.kind == "roll" for ask in asks),
        only_theirs=all(ask.theirs for ask in asks),
        several=len(asks) > 1,
        at=labelled(when(sight.rules, sight.cursor)),
        **context,
    )


def _goes_unlisted(sight: Sight, action: Action, players_here: Container[str]) -> bool:
    """Of a beat too long for the card, the app rolls what it can. The rest come on the next card."""
    if answers.needs_a_person(sight.rules, sight.fight, action):
        return False
    return sight.fight.combatants[action.who].controller not in players_here


def _ready(encounter: Encounter, sight: Sight, base: str) -> SafeString:
    fight = sight.fight
    characters = encounter.campaign.characters.values(
        "id", "name", "absent", "dead", "participation__encounter"
    )
    sides = (
        dict.fromkeys([PARTY, *(it.side for it in fight.combatants.values())])
        if fight.combatants
        else [PARTY, MONSTERS]
    )
    return region(
        "now_ready",
        base=base,
        fight=fight,
        characters=characters,
        sides=[(token(side), side) for side in sides],
        groups=[(members[0].band or members[0].id, sight.band_name(members)) for members in sight.groups],
        faces=surprise.SURPRISE_DIE,
    )


def _declarations(encounter: Encounter, sight: Sight, here: dict[str, bool], base: str) -> SafeString:
    rules, fight = sight.rules, sight.fight
    free = {who for who, it in fight.combatants.items() if it.able and who not in fight.round.idle}
    if rules.declarations != "all" and not fight.free_segment:
        free = {who for who in free if _declares_early(rules.declarations, fight.combatants[who])}
    deciding = [
        it.label
        for it in fight.combatants.values()
        if it.id in free and it.seat and it.id not in fight.round.declarations
    ]
    rollers = sorted(initiative.rollers(rules, fight), key=lambda it: it != initiative.SIDE + PARTY)
    in_rows = (
        {initiative.roller_of(rules, fight.combatants[who]) for who in free}
        if rules.dice == "each"
        else set()
    )
    return region(
        "now_declare",
        base=base,
        round=str(fight.round.number),
        rows=_grid(sight, free, here, base, usual=rules.declarations == "all" or bool(fight.free_segment)),
        rollers=[
            (token(it), _roller_name(sight, it), _die_hint(sight, it)) for it in rollers if it not in in_rows
        ],
        rolling=any(roller not in fight.round.dice for roller in rollers),
        deciding=phrases.names(deciding, str),
        deadline=encounter.deadline and str(int(encounter.deadline.timestamp())),
    )


def _declares_early(declarations: str, combatant: Combatant) -> bool:
    """The hidden do, so that no pause on their turn betrays them."""
    return combatant.hidden or (declarations == "casters" and bool(combatant.sheet.spells))


def _roller_name(sight: Sight, roller: str) -> str:
    members = [
        it for it in sight.fight.combatants.values() if initiative.roller_of(sight.rules, it) == roller
    ]
    return roller.removeprefix(initiative.SIDE) if roller.startswith(initiative.SIDE) else group_name(members)


def _die_hint(sight: Sight, roller: str) -> str:
    die = sight.fight.round.dice.get(roller)
    return (
        f"d{sight.rules.die}"
        if die is None
        else str(die.value)
        if die.real or sight.rules.roll_once
        else "rolled"
    )


def _grid(sight: Sight, free: set[str], here: dict[str, bool], base: str, *, usual: bool) -> SafeString:
    rules, fight = sight.rules, sight.fight
    habits, rows, options = Habits(rules, fight), [], dict[str, SafeString]()
    for everyone in sight.groups:
        members = [member for member in everyone if member.id in free]
        if not members:
            continue
        first, declared = members[0], fight.round.declarations
        if first.side not in options:
            options[first.side] = fragment("target_options", cards.targets(sight, first, (), friends=True))
        plans = [declared.get(it.id) or (habits.of(it) if usual or it.hidden else None) for it in members]
        texts = [
            phrases.plan(it, sight.name) if len(members) == 1 else phrases.doing(it) for it in plans if it
        ]
        roller = initiative.roller_of(rules, first)
        rolls_here = rules.dice == "each" and fight.phase == "declare" and not fight.free_segment
        rows.append(
            GridRow(
                first.band or first.id,
                first.id,
                sight.band_name(members),
                _status(first, here, declared=first.id in declared),
                all(member.id in declared for member in members),
                ", ".join(dict.fromkeys(texts)) or "later",
                tuple(
                    choice
                    for choice in choices.choices(rules, fight, first)
                    if choice.value not in choices.NEED_DETAILS
                ),
                options[first.side],
                token(roller) if rolls_here else "",
                _die_hint(sight, roller),
                base,
                first.hidden,
            )
        )
    return fragments("grid_row", rows)


def _status(combatant: Combatant, here: dict[str, bool], *, declared: bool) -> str:
    if declared or not combatant.controller:
        return "declared" * declared
    return "deciding…" if here.get(combatant.controller) else "phone is away"


def _due(sight: Sight, base: str) -> str:
    """What the DM may want to do now, though the round does not wait for it."""
    fight = sight.fight
    checks = [
        (check, " and ".join(cause for cause, _ in check.causes)) for check in morale.due(sight.rules, fight)
    ]
    waiting = [
        (action.who, sight.name(action.who), action.name) for action in sight.pending if action.kind == "wait"
    ]
    if not checks and not waiting:
        return ""
    return region("due", base=base, round=str(fight.round.number), checks=checks, waiting=waiting)
