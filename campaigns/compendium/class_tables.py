"""What class and level give: to-hit, saves, routines and turning. A multi-class gets the best of each."""

from bisect import bisect_right

from msgspec import Struct

from campaigns.compendium.classes import Levels, class_levels
from campaigns.compendium.files import row_at, tables

_KIN = {
    "assassin": "thief",
    "druid": "cleric",
    "illusionist": "magic-user",
    "paladin": "fighter",
    "ranger": "fighter",
}
_ATTACKS_AS = _KIN | {"monk": "cleric"}
_SAVES_AS = _KIN | {"monk": "thief"}
_MORE_ROUTINES_AT = {"fighter": (7, 13), "paladin": (7, 13), "ranger": (8, 15)}
_CASTS_LOWER_BY = {"cleric": 0, "druid": 0, "illusionist": 0, "magic-user": 0, "paladin": 8, "ranger": 7}
_TURNS_LOWER_BY = {"cleric": 0, "paladin": 2}


class Saves(Struct, frozen=True):
    death: int  # also paralysis and poison
    petrification: int  # also polymorph
    wand: int  # also rod and staff
    breath: int
    spell: int


def attack_base(classes: str, levels: Levels) -> int:
    """The matrix as one number: what hits AC 0, before the run of 20s."""
    return min(_base(_ATTACKS_AS.get(name, name), level) for name, level in class_levels(classes, levels))


def saves(classes: str, levels: Levels) -> Saves:
    rows = [_saves(name, level) for name, level in class_levels(classes, levels)]
    return Saves(*(min(column) for column in zip(*rows, strict=True)))


def routines(classes: str, levels: Levels) -> str:
    """Melee routines a round: "1", "3/2" or "2"."""
    steps = max(
        bisect_right(_MORE_ROUTINES_AT.get(name, ()), level) for name, level in class_levels(classes, levels)
    )
    return ("1", "3/2", "2")[steps]


def sweep(classes: str, levels: Levels) -> int:
    """Routines against creatures under one hit die, which only the fighter classes have."""
    return max([0, *(level for name, level in class_levels(classes, levels) if name in _MORE_ROUTINES_AT)])


def caster_level(classes: str, levels: Levels) -> int:
    """The level in the best casting class. Paladins start to cast at 9th and rangers at 8th."""
    own = class_levels(classes, levels)
    casting = [level - _CASTS_LOWER_BY[name] for name, level in own if name in _CASTS_LOWER_BY]
    return max([1, *(casting or (level for _, level in own))])


def turning_level(classes: str, levels: Levels) -> int:
    """The cleric level at which a character turns undead; 0 for one who cannot."""
    own = class_levels(classes, levels)
    return max([0, *(level - _TURNS_LOWER_BY[name] for name, level in own if name in _TURNS_LOWER_BY)])


def _base(name: str, level: int) -> int:
    return max(21 - level, 1) if name == "fighter" else row_at(tables()["attack"][name], level)[0]


def _saves(name: str, level: int) -> list[int]:
    row = row_at(tables()["saves"][_SAVES_AS.get(name, name)], level)
    return [max(needed - 2, 2) for needed in row] if name == "paladin" else row
