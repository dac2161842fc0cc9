"""Figures that grow with a caster's level, written as "1d8 + 1/level" or "4 + 1/level rounds"."""

from collections import Counter

from campaigns.dice import Dice, parse

MAX_CASTER_LEVEL = 50  # keeps every spell within the limit on dice

_SEGMENTS = {"segments": 1, "rounds": 10, "turns": 100, "hours": 600, "days": 14_400}


def at_level(formula: str, level: int, times: int = 1) -> Dice:
    level = min(max(level, 1), MAX_CASTER_LEVEL)
    repeats = {"": 1, "level": level, "odd level": (level + 1) // 2, "even level": level // 2}
    counts: Counter[int] = Counter()
    bonus = 0
    for term in formula.split(" + "):
        roll, _, per = term.partition("/")
        dice = parse(roll)
        bonus += dice.bonus * repeats[per]
        counts.update({sides: count * repeats[per] for count, sides in dice.groups})
    groups = tuple((count, sides) for sides, count in counts.items() if count)
    return Dice(groups, bonus, times) if groups else Dice(bonus=bonus * times)


def in_segments(lasts: str, level: int) -> Dice | None:
    """None for what has no length: "instant", "permanent" and "special"."""
    formula, _, unit = lasts.rpartition(" ")
    return at_level(formula, level, _SEGMENTS[unit]) if formula else None
