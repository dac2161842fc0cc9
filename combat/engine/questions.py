"""What an open action needs to be told."""

from combat.engine import supplies
from combat.engine.action import Action
from combat.engine.reasons import Reason, because
from combat.engine.ruleset import Ruleset
from combat.engine.state import Fight

PAUSES = ("choose", "wait", "call")
FOLLOW_UPS = ("damage", "save")

FACES = {"delay": range(2, 6), "check": range(1, 11), "save": range(1, 21), "subdual": range(1, 101)}
ASKING = {
    "delay": "A potion takes d4+1 segments to work",
    "check": "A caster who was hit rolls a d10",
    "save": "A saving throw is a d20",
    "subdual": "Subdual is tried on a d100",
}


def obstacle(fight: Fight, action: Action) -> tuple[Reason, ...]:
    """Why an attack needs another target, if it does."""
    if action.kind != "attack":
        return ()
    target = fight.combatants.get(action.target)
    return action.barred if target is not None and target.standing else because("target-down")


def out_of_shots(rules: Ruleset, fight: Fight, action: Action) -> bool:
    return (
        rules.supplies
        and action.kind == "attack"
        and supplies.left(fight.combatants[action.who], action.supply) == 0
    )


def wanted_roll(rules: Ruleset, fight: Fight, action: Action) -> str:
    """The key in `FACES` of the die that it needs, if any."""
    if action.kind in ("save", "subdual"):
        return action.kind
    if action.kind == "drink":
        return "delay"
    return "check" if rules.window == "next-action-check" and _shaken(fight, action) else ""


def doomed(rules: Ruleset, fight: Fight, action: Action) -> bool:
    return rules.window == "next-action" and _shaken(fight, action)


def _shaken(fight: Fight, action: Action) -> bool:
    return action.kind == "spell" and fight.combatants[action.who].hit_at is not None
