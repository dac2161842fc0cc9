"""Answering the actions of the open beat. Their consequences wait for `aftermath.settle`."""

from typing import Literal

from msgspec.structs import replace

from combat.engine import aftermath, casting, modifiers, roster, schedule
from combat.engine.action import Action, Answer, Hit, Mark
from combat.engine.change import Change
from combat.engine.clock import Time
from combat.engine.commands import Resolve
from combat.engine.declaration import NOTHING
from combat.engine.reasons import Reason, because
from combat.engine.refusal import Refusal
from combat.engine.ruleset import Ruleset
from combat.engine.state import Fight

POTION_DELAYS = range(2, 6)
CHECK_FACES = range(1, 11)
PAUSES = ("choose", "wait", "call")


def obstacle(fight: Fight, action: Action) -> tuple[Reason, ...]:
    """Why an attack needs another target, if it does."""
    if action.kind != "attack":
        return ()
    target = fight.combatants.get(action.target)
    return action.barred if target is not None and target.standing else because("target-down")


def wanted_roll(rules: Ruleset, fight: Fight, action: Action) -> Literal["", "delay", "check"]:
    if action.kind == "drink":
        return "delay"
    return "check" if rules.window == "next-action-check" and _shaken(fight, action) else ""


def doomed(rules: Ruleset, fight: Fight, action: Action) -> bool:
    return rules.window == "next-action" and _shaken(fight, action)


def _shaken(fight: Fight, action: Action) -> bool:
    return action.kind == "spell" and fight.combatants[action.who].hit_at is not None


def resolve(change: Change, command: Resolve) -> None:
    pending = change.agenda()
    beat = {action.id: action for action in schedule.open_beat(change.rules, change.fight, pending)}
    waiting = {action.id: action for action in pending}
    casters = modifiers.casters(change.fight, pending)
    sides = {change.combatant(action.who).side for action in beat.values() if action.who}
    for answer in command.answers:
        action = waiting.pop(answer.action, None)
        if action is None or not (answer.skip or action.id in beat):
            raise Refusal("That has been settled already, or its time has not come.")
        if action.id in beat:
            _open(change, beat)
            answer_one(change, action, answer, casters)
        else:
            _skip(change, action, change.round.clock)
    sides |= {change.combatant(m.action.who).side for m in change.round.unsettled if m.action.who}
    if change.rules.order == "sides" and len(sides) == 1 and not change.fight.free_segment:
        aftermath.settle(change)  # a side acts one by one, and deaths wait only on a tie


def _open(change: Change, beat: dict[str, Action]) -> None:
    if change.round.opened is None:
        change.set_round(opened=next(iter(beat.values())).time)


def answer_automatic(change: Change, action: Action) -> None:
    _open(change, {action.id: action})
    answer_one(change, action, Answer(action.id), set())


def answer_one(change: Change, action: Action, answer: Answer, casters: set[str]) -> None:
    time = schedule.happens_at(change.fight, action)
    if action.kind != "wait":
        change.set_round(clock=time)
    if answer.skip or action.kind in PAUSES:
        _skip(change, action, time)
        return
    action = replace(action, time=time)
    if action.who:
        roster.show_itself(change, action.who)
    match action.kind:
        case "attack":
            _attack(change, action, answer, casters)
        case "spell" | "effect" | "event":
            _take_effect(change, action, answer)
        case "drink":
            _drink(change, action, answer)
        case _:
            _happen(change, action)


def record(change: Change, mark: Mark, *, consequences: bool = True) -> None:
    action, this_round = mark.action, change.round
    if action.who and change.combatant(action.who).hidden:
        mark = replace(mark, unseen=True)
    change.set_round(
        done=this_round.done | {action.id: mark},
        unsettled=(*this_round.unsettled, mark) if consequences else this_round.unsettled,
    )
    if change.fight.fixed:
        change.set(fixed=tuple(fixed for fixed in change.fight.fixed if fixed.id != action.id))


def _skip(change: Change, action: Action, time: Time | None) -> None:
    if action.kind in ("choose", "wait", "begin"):
        change.set_round(declarations=change.round.declarations | {action.who: NOTHING})
    if action.kind != "call":
        why = obstacle(change.fight, action)
        change.tell("skipped", action.who, time=time, why=why, deed=action.deed, name=action.kind)
    if action.kind not in ("choose", "wait", "begin"):
        record(change, Mark(action, "skipped"), consequences=False)


def _attack(change: Change, action: Action, answer: Answer, casters: set[str]) -> None:
    hits = answer.hits or (Hit(action.target, landed=False),)
    target = change.combatant(hits[0].target)
    if not target.standing:
        raise Refusal(f"{target.label} is down or gone: pick another target.", field="target")
    modifier = sum(n for _, n in modifiers.situation(change.rules, change.fight, action, target, casters))
    if action.doubled:
        hits = tuple(replace(hit, damage=2 * hit.damage) for hit in hits)
    hits = tuple(hit if hit.landed else Hit(hit.target, landed=False) for hit in hits)
    action = replace(action, targets=(target.id,), barred=())
    _tell(change, action, hits=hits, modifier=modifier, dice=answer.dice)
    _land(change, hits)
    record(change, Mark(action, "hit" if any(hit.landed for hit in hits) else "miss", hits))


def _take_effect(change: Change, action: Action, answer: Answer) -> None:
    rules, fight = change.rules, change.fight
    spoiled = because("hit-before") if doomed(rules, fight, action) else ()
    if wanted_roll(rules, fight, action):
        check = _required_roll(answer, CHECK_FACES, "A caster who was hit rolls a d10")
        if check > action.length:
            action = action.moved(action.time, because("check-passed", check, action.length))
        else:
            spoiled = because("check-failed", check, action.length)
    if spoiled:
        change.tell(
            "spoiled", action.who, time=action.time, why=spoiled, name=action.name, kept=rules.spoiled_kept
        )
        record(change, Mark(action, "spoiled"))
        return
    action = replace(
        action, targets=tuple(change.combatant(hit.target).id for hit in answer.hits) or action.targets
    )
    _tell(change, action, hits=answer.hits, dice=answer.dice)
    _land(change, answer.hits)
    record(change, Mark(action, hits=answer.hits))


def _drink(change: Change, action: Action, answer: Answer) -> None:
    delay = _required_roll(answer, POTION_DELAYS, "A potion takes d4+1 segments to work")
    works = casting.potion_effect(change.rules, change.fight, action, action.time, delay)
    _tell(change, action, number=delay, until=works.time, dice=answer.dice)
    record(change, Mark(action))
    change.set(fixed=(*change.fight.fixed, works))


def _happen(change: Change, action: Action) -> None:
    until = None
    if action.kind == "begin":
        spells = (a for a in change.agenda() if a.kind == "spell" and a.who == action.who)
        until = next((spell.time for spell in spells if spell.declared_in == action.declared_in), None)
    moved = action.kind in ("move", "advance", "arrive")
    _tell(change, action, number=action.feet if moved else None, until=until)
    record(change, Mark(action))


def _required_roll(answer: Answer, faces: range, what: str) -> int:
    if answer.roll is None or answer.roll not in faces:
        raise Refusal(f"{what}: give a number from {faces[0]} to {faces[-1]}.", field="roll")
    return answer.roll


def _tell(change: Change, action: Action, **details: object) -> None:
    name = action.name or (action.weapon.name if action.weapon else "")
    change.tell(
        action.kind, action.who, time=action.time, why=action.why, deed=action.deed, name=name,
        targets=action.targets, **details,
    )  # fmt: skip


def _land(change: Change, hits: tuple[Hit, ...]) -> None:
    for hit in hits:
        roster.change_hp(change, hit.target, hit.heal - hit.damage)
