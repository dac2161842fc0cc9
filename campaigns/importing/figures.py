"""Reads one labelled value. Each reader gives the figure and the words left over, or None."""

import re

from campaigns import dice
from campaigns.importing.intake import MAX_COMBATANTS

WORST_AC = 10
_FEET_AN_INCH = 10
_ROUNDS_A_TURN = 3  # Basic's bracketed rate is a third of the full one
_SLOWEST_IN_FEET = 60

_AC = re.compile(r"(?P<ac>[-+]? ?\d\d?)(?![\dd])(?: ?[\[(/] ?(?:AAC ?)?(?P<other>-?\d\d?)(?: ?[\])]|$))?")
_MOVE = re.compile(
    r"(?:(?:fly(?:ing)?|fl|swim(?:ming)?|sw)\.?:? ?|[/ ]*)(?P<bracket>\()?(?P<rate>\d{1,3})(?![\dd])"
    r"[ -]?(?:(?P<feet>'|ft\b\.?|feet\b)|(?P<inches>\"|in(?:ches)?\b\.?))?(?(bracket)\))"
    r"(?P<third> ?\(\d+ ?(?:'|ft\.?)?\))?",
    re.IGNORECASE,
)
_HIT_DICE = re.compile(
    r"(?:1 ?/ ?[24]|0?\.2?5|\d{0,3}d\d{1,3}(?: ?[-+] ?\d+)?|\d{1,3}(?: ?\+ ?\d+(?:[-d]\d+)?| ?- ?\d+)?)"
    r"(?![\d/]|\.\d| 1/)(?P<points> ?(?:h\.?p\b\.?|hit points?|points?))?",
    re.IGNORECASE,
)
_HIT_POINTS = re.compile(
    r"(?:(?P<first>\d{1,3}) ?(?P<sign>x|@|at) ?(?P<second>\d{1,4})"
    r"|(?P<hp>\d{1,4})(?: ?\((?:x ?(?P<times>\d{1,3})|(?P<times_first>\d{1,3}) ?x)\))?)"
    r"(?!\d| ?[-+d] ?\d|\.\d)(?: ?(?:each|ea\b\.?|apiece|@))?(?: ?\([a-z ]+\)(?=,))?"
    r"(?:,? (?:and|&) | ?[,/] ?| (?=\d))?",
    re.IGNORECASE,
)


def armour_class(value: str) -> tuple[int, str] | None:
    """The descending figure. An ascending one alone is unread, because games start it from 10, 11 or 12."""
    match = _AC.match(value)
    if not match:
        return None
    ac, other = int(match["ac"].replace(" ", "")), match["other"]
    if other and (ac > WORST_AC) != (int(other) > WORST_AC):
        return min(ac, int(other)), value[match.end() :]
    return (ac, value[match.end("ac") :]) if ac <= WORST_AC else None


def move(value: str) -> tuple[int, str] | None:
    """The first rate, in inches."""
    if value.lower() in ("nil", "none"):
        return 0, ""
    match = _MOVE.match(value)
    if not match:
        return None
    rate = int(match["rate"])
    unmarked_feet = not match["inches"] and rate % _FEET_AN_INCH == 0
    if match["feet"] or (unmarked_feet and (rate >= _SLOWEST_IN_FEET or match["third"])):
        rate = round(rate * (_ROUNDS_A_TURN if match["bracket"] else 1) / _FEET_AN_INCH)
    return rate, value[match.end() :] if value[0].isdigit() or match["bracket"] else value


def hit_dice(value: str) -> tuple[str, str] | None:
    match = _HIT_DICE.match(value)
    if not match:
        return None
    hd = match[0].removesuffix(match["points"] or "").replace(" ", "").lower()
    hd = f"0{hd}" if hd.startswith(".") else hd
    hd += " hp" if match["points"] else ""
    try:
        dice.hit_dice(hd)
    except dice.DiceError:
        return None
    return hd, value[match.end() :]


def hit_points(value: str, count: int | None) -> tuple[list[int], str] | None:
    """One figure for each creature, or one for them all."""
    items: list[re.Match[str]] = []
    at = 0
    while item := _HIT_POINTS.match(value, at):
        if items and re.match(r" ?[a-z]", value[item.end() :]) and not re.search(r"[a-z,]", item[0]):
            break  # the start of something else, as in "hp 7, 2 spears"
        items.append(item)
        at = item.end()
    # "3 x 15" is three of 15, but some write "15 x 3". The number of creatures tells which.
    readings = [[_repeat(item, swapped) for item in items] for swapped in (False, True)]
    sizes = [sum(times for times, _ in reading) for reading in readings]
    swapped = sizes[1] == count != sizes[0] if count else sizes[1] < sizes[0]
    if not 0 < sizes[swapped] <= MAX_COMBATANTS:
        return None
    return [hp for times, hp in readings[swapped] for _ in range(times)], value[at:]


def _repeat(item: re.Match[str], swapped: bool) -> tuple[int, int]:
    if item["hp"]:
        return int(item["times"] or item["times_first"] or 1), int(item["hp"])
    times, hp = int(item["first"]), int(item["second"])
    return (hp, times) if swapped and item["sign"].lower() == "x" else (times, hp)
