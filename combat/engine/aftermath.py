"""What follows a beat once all of it has been answered: conditions, spoiled spells, deaths, engagements."""

from msgspec.structs import replace

from combat.engine import ground
from combat.engine.action import Action, Mark
from combat.engine.change import Change
from combat.engine.clock import Time
from combat.engine.combatant import Effect
from combat.engine.declaration import LEAVERS, NOTHING, WITH_WEAPON
from combat.engine.reasons import because


def settle(change: Change, before: list[Action] | None = None) -> None:
    """`before` is the agenda from before a ruling that may have taken someone out of it."""
    marks = change.round.unsettled
    pending = change.agenda() if before is None else before
    struck = {
        hit.target
        for mark in marks
        for hit in mark.hits
        if hit.damage or (hit.landed and mark.action.kind == "attack")
    }
    for mark in marks:
        _follow_through(change, mark)
    _note_positions(change, marks)
    fallen = [c.id for c in change.fight.combatants.values() if c.hp is not None and c.hp <= 0 and not c.down]
    for who in fallen:
        change.set_combatant(who, down=True)
    time = change.round.clock
    _spoil(change, pending, struck, time)
    for who in fallen:
        change.tell("down", who, time=time)
    _drop_the_unable(change)
    change.set_round(unsettled=(), opened=None, beat=change.round.beat + 1)


def afflict(change: Change, who: str, effect: Effect) -> None:
    combatant = change.combatant(who)
    if combatant.effect(effect.condition) is None:
        since = change.round.number if change.fight.phase in ("resolve", "over") else 0
        change.set_combatant(who, effects=(*combatant.effects, replace(effect, since=since)))


def _follow_through(change: Change, mark: Mark) -> None:
    action = mark.action
    for hit in mark.hits:
        for effect in hit.inflicts:
            afflict(change, hit.target, effect)
    if not action.who:
        return
    actor = change.combatant(action.who)
    if actor.hit_at is not None and action.kind != "begin" and not action.free:
        change.set_combatant(actor.id, hit_at=None)
    holding = actor.holding
    if action.kind == "switch":
        holding = actor.melee_weapon.name or None
    elif action.deed in WITH_WEAPON and action.weapon and action.weapon.name and not action.free:
        holding = action.weapon.name
    if holding != actor.holding:
        change.set_combatant(actor.id, holding=holding)


def _note_positions(change: Change, marks: tuple[Mark, ...]) -> None:
    actions = [mark.action for mark in marks]
    blows = [a for a in actions if a.kind == "attack" and a.deed != "missile"]
    met = blows + [a for a in actions if a.kind == "arrive"]
    left = {a.who: a.deed for a in actions if a.kind == "move" and a.deed in LEAVERS}
    if not met and not left:
        return
    engaged = {*change.fight.engaged, *(ground.pair(a.who, a.target) for a in met if a.who != a.target)}
    change.set(engaged=tuple(sorted(pair for pair in engaged if left.keys().isdisjoint(pair))))
    pressed = sorted({*change.round.pressed, *(blow.target for blow in blows)})
    change.set_round(left=change.round.left | left, pressed=tuple(pressed))


def _spoil(change: Change, pending: list[Action], struck: set[str], time: Time | None) -> None:
    window = change.rules.window
    if window.startswith("next-action"):
        for who in struck:
            change.set_combatant(who, hit_at=time or Time(change.round.number, 0))
    if window not in ("round", "casting"):
        return
    not_begun = {(action.who, action.declared_in) for action in pending if action.kind == "begin"}
    for spell in pending:
        if spell.kind != "spell" or (spell.who not in struck and change.combatant(spell.who).able):
            continue
        begun = (spell.who, spell.declared_in) not in not_begun
        if not change.rules.has_segments and spell.declared_in == change.round.number:
            begun = begun and time is not None and spell.starts is not None and spell.starts <= time
        if begun or window == "round":
            code = (
                "helpless-casting" if spell.who not in struck else "hit-casting" if begun else "hit-in-round"
            )
            _break(change, spell, time, code)


def _break(change: Change, spell: Action, time: Time | None, code: str) -> None:
    why, this_round = because(code), change.round
    change.tell("spoiled", spell.who, time=time, why=why, name=spell.name, kept=change.rules.spoiled_kept)
    mark = Mark(spell.placed(time or spell.time, why), "spoiled", unseen=change.combatant(spell.who).hidden)
    change.set_round(done=this_round.done | {spell.id: mark})
    change.set(fixed=tuple(action for action in change.fight.fixed if action.id != spell.id))
    if spell.declared_in == this_round.number:
        change.set_round(declarations=this_round.declarations | {spell.who: NOTHING})
    elif spell.who in this_round.casting_until:
        change.set_round(casting_until=this_round.casting_until | {spell.who: time.segment if time else 0})


def _drop_the_unable(change: Change) -> None:
    """They lose what they had not yet done, even if they are on their feet again before its time."""
    fight = change.fight
    unable = {who for who, combatant in fight.combatants.items() if not combatant.able}
    if not unable:
        return
    gone = {who for who in unable if not fight.combatants[who].standing}
    change.set(
        engaged=tuple(pair for pair in fight.engaged if gone.isdisjoint(pair)),
        fixed=tuple(
            a for a in fight.fixed if a.who not in unable or (a.deed, a.kind) == ("potion", "effect")
        ),
    )
    if fight.phase == "resolve":
        change.set_round(declarations=fight.round.declarations | dict.fromkeys(sorted(unable), NOTHING))
    else:
        kept = {
            who: declaration for who, declaration in fight.round.declarations.items() if who not in unable
        }
        change.set_round(declarations=kept)
