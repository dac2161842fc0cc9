"""Reads attacks and their damage, whether written together ("2 claws (1d4)") or apart."""

import re
from dataclasses import dataclass, field, replace

from campaigns import dice

MOST_ATTACKS = 20

_ROLL = re.compile(
    r"(?<![\w+])(?:\d{0,3}d\d{1,3}|\d{1,3} ?- ?\d{1,3})"
    r"(?: ?[-+] ?(?:\d{0,2}d)?\d{1,2}(?![\d-]| to hit))*(?!\d)",
    re.IGNORECASE,
)
_FLAT = re.compile(r"^\d{1,3}(?![\d'\"%]| ?x)|(?<=\()\d{1,3}(?= ?(?:hp|points?|damage)?\))")
_TIMES = re.compile(r"^(\d\d?) ?x(?![a-z])|\bx ?(\d\d?)\b|(?<=\d)x(\d)\b|\((\d\d?) ?x\)", re.IGNORECASE)
_NUMBER = re.compile(r"(\d\d?)(?![\d'\"%])")
_FILLER = re.compile(r"\b(?:by|type|each|damage|dmg|dam|for|points?|hp|melee|attacks?|x)\b", re.IGNORECASE)
_RATE = re.compile(r"([357])/2(?!\d)|(\d)/1(?!\d)")
_OR = r" or |; ?"
_AND = r"/|,| and | & |(?<=[a-z)]) ?\+ ?(?=\d+ (?:x )?[a-z]{3})"


@dataclass(frozen=True)
class Blow:
    name: str = ""
    damage: str = ""
    times: int | None = None


@dataclass
class Routines:
    attacks: float | None = None
    choices: list[list[Blow]] = field(default_factory=list)  # the usual routine first; one blow an attack
    doubtful: bool = False  # the damage does not fit the attacks


def read_routines(attacks: str, damage: str) -> Routines:
    rate = _RATE.match(attacks)
    named = [_blows(choice, False) for choice in _split(attacks[rate.end() if rate else 0 :], _OR)]
    rolled = [_blows(choice, True) for choice in _split(damage, _OR)]
    found = Routines()
    for place in range(max(len(named), len(rolled))):
        names = named[place] if place < len(named) else []
        rolls = _each(rolled[place]) if place < len(rolled) else []
        stated = any(blow.times or blow.damage for blow in names) or len(names) > 1
        blows, fits = _pair(names, rolls, stated)
        if place == 0:
            found.attacks = len(_each(names)) if stated else None
            found.doubtful = not fits
        if len(blows) > MOST_ATTACKS:
            return Routines(doubtful=True)
        found.choices.append(blows)
    if rate:
        found.attacks = int(rate[1]) / 2 if rate[1] else int(rate[2])
    return found


def _pair(names: list[Blow], rolls: list[Blow], stated: bool) -> tuple[list[Blow], bool]:
    """Each attack with its damage, and whether the two lists agree."""
    each = _each(names)
    if not any(roll.damage for roll in rolls) and any(blow.name or blow.damage for blow in each):
        return each, True
    if not stated:
        return [replace(roll, name=roll.name or (each[0].name if each else "")) for roll in rolls], True
    if len(rolls) == len(names):  # "2 claws, 1 bite" with "1-4/1-8", or "2" with "1-6"
        rolls = [roll for blow, roll in zip(names, rolls, strict=True) for _ in range(blow.times or 1)]
    blows = [Blow(blow.name or roll.name, roll.damage) for blow, roll in zip(each, rolls, strict=False)]
    return blows, len(rolls) in (0, len(each))


def _each(blows: list[Blow]) -> list[Blow]:
    return [blow for blow in blows for _ in range(blow.times or 1)]


def _split(text: str, separator: str) -> list[str]:
    """At separators outside brackets."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(rf"[(\[]|[)\]]|{separator}", text, re.IGNORECASE):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def _blows(routine: str, is_damage: bool) -> list[Blow]:
    # In "3 (2 claws, bite)" the brackets spell the number out.
    if spelt := re.fullmatch(r"(\d\d?) ?\((.+)\)", routine):
        blows = _blows(spelt[2], is_damage)
        if not is_damage and len(_each(blows)) == int(spelt[1]) > 1:
            return blows
    blows = [_blow(part, is_damage) for part in _split(routine, _AND)]
    if not is_damage and len(blows) > 1 and blows[0].times and not blows[0].name and not blows[1].times:
        return [replace(blows[1], times=blows[0].times)]  # "1, bite"
    # What follows the last figure is a remark, as in "1-6, and poison".
    while len(blows) > 1 and not (blows[-1].damage or blows[-1].times) and blows[0].damage:
        blows.pop()
    return [blow for blow in blows if blow != Blow()]


def _blow(part: str, is_damage: bool) -> Blow:
    if part.lower() in ("nil", "none", "special", "see below", "0"):
        return Blow()
    roll = _ROLL.search(part)
    if not is_damage and roll and roll.start() == 0 and "d" not in roll[0].lower():
        return Blow()  # "1-4" attacks is for the DM to settle
    roll = roll or _FLAT.search(part, 0 if is_damage else 1)
    rest = f"{part[: roll.start()]} {part[roll.end() :]}".strip() if roll else part
    times = _TIMES.search(rest) or (None if is_damage else _NUMBER.match(rest))
    words = _FILLER.sub("", re.sub(r"(?:\+ ?(?=[a-z])|\bplus\b).*", "", rest))
    name = re.search(r"[^\W\d](?:[^\W\d]|[ '’-])*", words)
    return Blow(
        name[0].strip(" -'") if name else "",
        _checked(roll[0]) if roll else "",
        int(next(filter(None, times.groups()))) if times else None,
    )


def _checked(roll: str) -> str:
    try:
        dice.parse(roll)
    except dice.DiceError:
        return ""
    return roll.replace(" ", "").lower()
