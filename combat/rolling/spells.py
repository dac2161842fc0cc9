"""A spell, item or turning as it goes off: one roll, on everyone picked."""

from msgspec.structs import replace

from campaigns import compendium
from combat.engine import striking
from combat.engine.action import Action, Answer
from combat.engine.combatant import Combatant
from combat.engine.effect import Effect
from combat.engine.hit import Hit
from combat.engine.proposal import Proposal
from combat.rolling import saves
from combat.rolling.given import Beat, Given

NO_PROPOSAL = Proposal()
NUMBER_TURNED, TURNED_FOR = "1d12", "3d4x10"


def usual_targets(action: Action) -> tuple[str, ...]:
    proposal = action.proposal or NO_PROPOSAL
    if action.targets:
        return action.targets[: proposal.most_targets]
    conjures = proposal.effect is not None and proposal.effect.weapon is not None
    return (action.who,) if action.deed == "potion" or conjures or proposal.on == "self" else ()


def take_effect(beat: Beat, action: Action, given: Given, check: int | None) -> Answer:
    proposal = action.proposal or NO_PROPOSAL
    targets = [
        beat.fight.combatants[who]
        for who in (usual_targets(action) if given.targets is None else given.targets)
    ]
    if action.deed == "turn":
        return _turn(beat, action, targets, given)
    damage_dice = proposal.damage if given.damage is None else given.damage
    healing_dice = proposal.healing if given.heal is None else given.heal
    damage, heal = (
        max(beat.cup.roll(f"{action.id} {text}", text), 0) if text else 0
        for text in (damage_dice, healing_dice)
    )
    effect = _effect(beat, action, proposal, given, damage)
    rolled = next((text for text in (damage_dice, healing_dice) if text and not text.isdigit()), "")
    usual = Hit(
        "",
        damage=damage,
        heal=heal,
        inflicts=(effect,) if effect else (),
        kills=proposal.kills and not given.no_effect,
        element=proposal.element,
        illusory=proposal.illusory or given.illusory,
        damage_working=((rolled, damage or heal),) if rolled else (),
    )
    hits = tuple(_on(beat, action, proposal, given, usual, target) for target in targets)
    return Answer(action.id, hits, check, dice="app" if rolled else "real" if damage or heal else "")


def _effect(beat: Beat, action: Action, proposal: Proposal, given: Given, damage: int) -> Effect | None:
    effect = None if given.no_effect else proposal.effect
    if given.condition and (effect is None or effect.condition != given.condition):
        effect = Effect(given.condition, action.name)
    if proposal.each_round and damage and not given.no_effect:
        effect = replace(effect or Effect(name=action.name), each_round=-damage)
    if effect is None:
        return None
    lasts = proposal.lasts if given.lasts is None else given.lasts
    segments = max(beat.cup.roll(f"{action.id} lasts", lasts), 1) if lasts else None
    return replace(effect, lasts=segments, secret=given.secret)


def _on(beat: Beat, action: Action, proposal: Proposal, given: Given, usual: Hit, target: Combatant) -> Hit:
    hit = replace(usual, target=target.id)
    dice_of_target = target.sheet.level if target.sheet.hit_dice is None else target.sheet.hit_dice
    if proposal.most_hit_dice is not None and dice_of_target > proposal.most_hit_dice:
        return Hit(target.id, note="unaffected")
    if proposal.touch and proposal.on == "foe" and beat.rules.to_hit and given.verdict != "hit":
        odds = striking.odds(beat.rules, beat.fight, action, target, beat.casters)
        d20 = given.d20s[0] if given.d20s else beat.cup.die(f"{action.id} touch", 20)
        hit = replace(hit, landed=odds.lands(d20), d20=d20, needs=odds.needs, working=odds.terms)
    save = proposal.save if given.save is None else given.save
    harms = hit.landed and (hit.damage or hit.inflicts or hit.kills)
    if save == "none" or not beat.rules.saves or not harms:
        return hit
    against = "wand" if action.deed == "device" and proposal.against == "spell" else proposal.against
    return saves.allowing(beat, action.id, hit, against, "half" if save == "half" else "all", given)


def _turn(beat: Beat, action: Action, targets: list[Combatant], given: Given) -> Answer:
    cleric = beat.fight.combatants[action.who]
    if not beat.rules.proposals or not cleric.sheet.turning_level:
        return Answer(action.id)
    if not targets:
        targets = [
            c for c in beat.fight.combatants.values() if c.side != cleric.side and c.able and not c.hidden
        ]
    d20 = given.roll or beat.cup.die(f"{action.id} turn", 20)
    turned = Effect("turned", lasts=beat.cup.roll(f"{action.id} lasts", TURNED_FOR))
    room = beat.cup.roll(f"{action.id} number", NUMBER_TURNED)
    hits = []
    for target in sorted(targets, key=lambda it: it.sheet.undead_type or 0):  # the weakest go first
        needs = (
            compendium.turning(cleric.sheet.turning_level, target.sheet.undead_type)
            if target.sheet.undead_type
            else None
        )
        if needs is None or (isinstance(needs, int) and d20 < needs) or not room:
            hits.append(Hit(target.id, note="unaffected"))
            continue
        room -= 1
        hits.append(
            Hit(target.id, kills=True) if needs == "destroyed" else Hit(target.id, inflicts=(turned,))
        )
    if hits:
        hits[0] = replace(hits[0], damage_working=(("d20", d20),))
    return Answer(action.id, tuple(hits), dice="real" if given.roll else "app")
