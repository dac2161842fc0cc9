"""Who is in the fight, and the DM's changes to them."""

from collections import Counter

from msgspec.structs import asdict, replace

from combat.engine import aftermath, ground, schedule
from combat.engine.action import Action, Hit, Mark
from combat.engine.change import Change
from combat.engine.clock import FIRST, Time
from combat.engine.commands import Afflict, Amend, Engage, Hurt, Join, Relieve, Remove, SetDistance, SetHp
from combat.engine.refusal import Refusal
from combat.engine.state import MAX_COMBATANTS

UNSEEN = "?"  # hidden ones are counted apart, so that no gap in the numbers betrays them


def join(change: Change, command: Join) -> None:
    fight = change.fight
    if len(fight.combatants) + len(command.combatants) > MAX_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MAX_COMBATANTS} combatants.", field="count")
    now = schedule.present(change.rules, fight) if fight.round.clock else None
    arriving = Counter(c.name for c in command.combatants if not c.hidden)
    combatants, tags = dict(fight.combatants), dict(fight.tags)
    for combatant in command.combatants:
        if combatant.id in combatants:
            raise Refusal(f"{combatant.label} is already in this fight.")
        tag = combatant.tag
        if not tag and combatant.character is None:
            tag = _next_tag(
                tags, combatant.name, hidden=combatant.hidden, several=arriving[combatant.name] > 1
            )
        effects = tuple(
            replace(e, since=fight.round.number) if e.condition == "slowed" else e for e in combatant.effects
        )
        down = combatant.hp is not None and combatant.hp <= 0
        combatants[combatant.id] = replace(combatant, tag=tag, effects=effects, down=down)
        change.tell("join", combatant.id)
    change.set(combatants=combatants, tags=tags)
    if fight.phase in ("resolve", "over"):
        joined = dict.fromkeys((c.id for c in command.combatants), now or Time(fight.round.number, FIRST))
        change.set_round(joined=fight.round.joined | joined)


def _next_tag(tags: dict[str, int], name: str, *, hidden: bool = False, several: bool = False) -> str:
    key = f"{UNSEEN}\n{name}" if hidden else name
    number = tags[key] = tags.get(key, 0) + 1
    if hidden:
        return f"{UNSEEN}{number}"
    return str(number) if several or number > 1 else ""


def show_itself(change: Change, who: str) -> None:
    combatant = change.combatant(who)
    if combatant.hidden and not combatant.lurks:
        _reveal(change, who)


def _reveal(change: Change, who: str) -> None:
    """It takes the next number and the last place in the list, as if it had only now joined."""
    combatant, tags = change.combatant(who), dict(change.fight.tags)
    tag = _next_tag(tags, combatant.name) if combatant.tag.startswith(UNSEEN) else combatant.tag
    others = {key: other for key, other in change.fight.combatants.items() if key != who}
    change.set(combatants=others | {who: replace(combatant, hidden=False, tag=tag)}, tags=tags)
    change.tell("join", who)


def amend(change: Change, command: Amend) -> None:
    was = change.combatant(command.who)
    before = change.agenda()
    fields = {key: value for key, value in asdict(command).items() if key != "who" and value is not None}
    fields = {key: value for key, value in fields.items() if value != getattr(was, key)}
    if fields.get("hidden") is False:
        del fields["hidden"]
        _reveal(change, was.id)
    if "side" in fields:
        fields["band"] = ""
        change.tell("side", was.id, name=fields["side"])
        change.set(engaged=tuple(pair for pair in change.fight.engaged if was.id not in pair))
    if "out" in fields:
        change.tell("out" if fields["out"] else "back", was.id, name=fields["out"])
    if fields.get("hidden"):
        change.tell("vanish", was.id)
    if noted := sorted(fields.keys() - {"side", "band", "out", "hidden"}):
        change.tell("amend", was.id, name=", ".join(noted), secret=was.character is None)
    change.set_combatant(was.id, **fields)
    if "out" in fields:
        _settle_unless_in_a_beat(change, before)


def remove(change: Change, command: Remove) -> None:
    if change.fight.phase != "ready":
        raise Refusal("Once the fight has begun, mark them as out of it instead.")
    gone = {change.combatant(who).id for who in command.who}
    staying = {who: c for who, c in change.fight.combatants.items() if who not in gone}
    # Nobody has seen these tags yet, so the numbering may start again.
    names = {c.name for c in staying.values()}
    tags = {key: count for key, count in change.fight.tags.items() if key.split("\n")[-1] in names}
    change.tell("remove", name=change.combatant(command.who[0]).name, number=len(gone), secret=True)
    change.set(
        combatants=staying, tags=tags, engaged=tuple(p for p in change.fight.engaged if gone.isdisjoint(p))
    )


def change_hp(change: Change, who: str, by: int) -> None:
    combatant = change.combatant(who)
    if combatant.hp is None or not by:
        return
    most = combatant.sheet.max_hp
    _write_hp(
        change,
        who,
        combatant.hp + by if by < 0 or most is None else min(combatant.hp + by, max(most, combatant.hp)),
    )


def _write_hp(change: Change, who: str, hp: int | None) -> None:
    recovers = change.combatant(who).down and (hp is None or hp > 0)
    change.set_combatant(who, hp=hp)
    if recovers:
        change.set_combatant(who, down=False)
        change.tell("up", who, time=change.round.clock)


def set_hp(change: Change, command: SetHp) -> None:
    change.tell("hp", change.combatant(command.who).id, number=command.hp)
    _write_hp(change, command.who, command.hp)
    _settle_unless_in_a_beat(change)


def hurt(change: Change, command: Hurt) -> None:
    hit = Hit(change.combatant(command.who).id, damage=max(command.amount, 0), heal=max(-command.amount, 0))
    change.tell("hurt", hits=(hit,), time=change.round.clock)
    change_hp(change, command.who, -command.amount)
    mishap = Action("", "", "event", change.round.clock or Time(change.round.number, FIRST))
    change.set_round(unsettled=(*change.round.unsettled, Mark(mishap, hits=(hit,))))
    _settle_unless_in_a_beat(change)


def afflict(change: Change, command: Afflict) -> None:
    before = change.agenda()
    for who in command.who:
        aftermath.afflict(change, who, command.effect)
        change.tell("afflict", who, name=command.effect.condition, secret=command.effect.secret)
    _settle_unless_in_a_beat(change, before)


def relieve(change: Change, command: Relieve) -> None:
    combatant = change.combatant(command.who)
    effect = combatant.effect(command.condition)
    if effect is None:
        raise Refusal(f"{combatant.label} is no longer {command.condition}.")
    change.set_combatant(
        combatant.id, effects=tuple(other for other in combatant.effects if other is not effect)
    )
    change.tell("relieve", combatant.id, name=effect.condition, secret=effect.secret)


def _settle_unless_in_a_beat(change: Change, before: list[Action] | None = None) -> None:
    if change.round.opened is None:
        aftermath.settle(change, before)


def set_distance(change: Change, command: SetDistance) -> None:
    fight = change.fight
    if command.outdoors is not None:
        change.set(outdoors=command.outdoors)
    if not command.who:
        level = {who: replace(c, advanced=0) for who, c in fight.combatants.items()}
        together = {ground.gap_key(*pair): ground.REACH for pair in fight.engaged}
        change.set(distance=command.feet, combatants=level, gaps=together)
        change.tell("distance", number=command.feet)
        return
    moved = set(command.who)
    for who in command.who:
        side = change.combatant(who).side
        front = max(
            (c.advanced for c in fight.combatants.values() if c.side != side and c.standing), default=0
        )
        change.set_combatant(who, advanced=fight.distance - front - command.feet)
    change.set(gaps={key: gap for key, gap in fight.gaps.items() if moved.isdisjoint(key.split("\n"))})
    if command.feet > ground.REACH:
        change.set(engaged=tuple(pair for pair in fight.engaged if moved.isdisjoint(pair)))
    change.tell("distance", command.who[0], number=command.feet, secret=True)


def engage(change: Change, command: Engage) -> None:
    pair = ground.pair(change.combatant(command.who).id, change.combatant(command.foe).id)
    others = set(change.fight.engaged) - {pair}
    change.set(engaged=tuple(sorted(others | {pair} if command.engaged else others)))
    change.tell(
        "engage" if command.engaged else "disengage", command.who, targets=(command.foe,), secret=True
    )
