"""What the situation adds to a roll to hit."""

from combat.engine.action import Action
from combat.engine.combatant import Combatant
from combat.engine.ruleset import Ruleset
from combat.engine.state import Fight

Modifier = tuple[str, int]


def casters(fight: Fight, pending: list[Action]) -> set[str]:
    """Those whose spell had not gone off when this beat opened."""
    spells = pending + [mark.action for mark in fight.round.unsettled]
    return {action.who for action in spells if action.kind == "spell"}


def situation(
    rules: Ruleset, fight: Fight, attack: Action, target: Combatant, casting: set[str]
) -> list[Modifier]:
    found: list[Modifier] = []
    if attack.deed == "charge":
        found.append(("charging", 2))
    if attack.free:
        found.append(("at a fleeing back", 4))
    theirs = fight.round.declarations.get(target.id)
    nimbleness = target.sheet.dexterity_ac_bonus
    if theirs is not None and theirs.deed == "charge":
        at_worst = rules.charger_ac_stops_at_ten and target.sheet.ac >= 10
        found.append(("at a charger", nimbleness or int(not at_worst)))
    elif target.id in casting:
        found.append(("at a caster", nimbleness))
    elif theirs is not None and theirs.deed == "parry" and attack.deed != "missile":
        found.append(("parried", -max(theirs.weapon.plus, 0)))
    return [modifier for modifier in found if modifier[1]]
