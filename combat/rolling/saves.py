"""Who rolls a saving throw."""

from typing import Literal

from msgspec.structs import replace

from combat.engine.gear import SaveKind
from combat.engine.hit import Hit, Save
from combat.rolling.given import Beat, Given


def allowing(
    beat: Beat,
    question: str,
    hit: Hit,
    against: SaveKind,
    spares: Literal["half", "all"],
    given: Given,
    bonus: int = 0,
) -> Hit:
    """Players are asked for their own; the app rolls the DM's at once, unless the DM wants to."""
    asked = given.ask_saves or (beat.fight.combatants[hit.target].controller and not given.secret)
    roll = None if asked else beat.cup.die(f"{question} save {hit.target}", 20)
    return replace(hit, save=Save(against, spares, bonus, roll))
