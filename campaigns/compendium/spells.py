"""The spells of the four casting classes, and what the common ones propose in a fight."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from campaigns.compendium.classes import classes_in
from campaigns.compendium.files import read
from campaigns.compendium.names import Index
from campaigns.compendium.scaling import at_level, in_segments
from campaigns.dice import Dice
from campaigns.sheet import SaveKind, Weapon

Condition = Literal[
    "hasted", "slowed", "asleep", "held", "paralysed", "stunned", "silenced", "charmed", "invisible"
]
Element = Literal["fire", "cold", "lightning"]

_BORROWED_LISTS = {"paladin": ["cleric"], "ranger": ["druid", "magic-user"]}


class Proposal(Struct, frozen=True, forbid_unknown_fields=True):
    """What a spell usually does, for the DM to accept or change. A penalty is a negative bonus."""

    lasts: str
    on: Literal["foe", "ally", "self"] = "foe"
    area: bool = False
    most_targets: int | None = None  # of an area spell that picks a few
    most_hit_dice: int | None = None  # whole dice; larger creatures are unaffected
    number_taken: tuple[str, ...] = ()  # dice, for creatures of up to 1 hit die, up to 2, and so on
    touch: bool = False  # the caster must hit
    save: Literal["none", "half", "negates"] = "none"
    against: SaveKind = "spell"
    damage: str = ""
    each_round: bool = False  # the damage repeats while the spell lasts
    element: Element | None = None
    healing: str = ""
    kills: bool = False
    illusory: bool = False
    condition: Condition | None = None
    survives_attack: bool = False  # of an invisibility
    hit_bonus: int = 0
    damage_bonus: int = 0
    ac_bonus: int = 0
    save_bonus: int = 0
    base_ac: int | None = None  # stands in for a worse armour class
    weapon: Weapon | None = None  # conjured; attacks each round

    def damage_at(self, caster_level: int) -> Dice | None:
        return at_level(self.damage, caster_level) if self.damage else None

    def healing_at(self, caster_level: int) -> Dice | None:
        return at_level(self.healing, caster_level) if self.healing else None

    def duration(self, caster_level: int) -> Dice | None:
        """Segments that the effect lasts, which for a few spells is not the spell's own duration."""
        return in_segments(self.lasts, caster_level)


class SpellEntry(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    caster_class: Literal["", "cleric", "druid", "illusionist", "magic-user"] = ""  # blank is every class
    level: int = 1
    lasts: str = "special"  # "4 + 1/level rounds", "instant", "permanent" or "special"
    time: int | None = None  # segments; None where it is special
    reverse_of: str = ""
    proposal: Proposal | None = None

    def duration(self, caster_level: int) -> Dice | None:
        """Segments; None unless `lasts` is a length of time."""
        return in_segments(self.lasts, caster_level)


def in_usual_order(namesakes: list[SpellEntry]) -> list[SpellEntry]:
    """A magic-user's or cleric's first, then by level."""
    return sorted(
        namesakes,
        key=lambda spell: (
            spell.caster_class in ("druid", "illusionist"),
            spell.level,
            spell.caster_class != "magic-user",
        ),
    )


def as_cast_by(caster_class: str, namesakes: list[SpellEntry]) -> SpellEntry | None:
    """The spell as the first of the caster's classes to have it casts it, or else its first namesake."""
    lists = [each for own in classes_in(caster_class) for each in _BORROWED_LISTS.get(own, [own])]
    own_spells = [spell for each in lists for spell in namesakes if spell.caster_class == each]
    return next(iter(own_spells or namesakes), None)


@cache
def item_index() -> Index[tuple[str, Proposal]]:
    """Common potions, wands and staves, each with what it does."""
    rows = read("items")
    names = {name: [name, *row.pop("also", [])] for name, row in rows.items()}
    return Index(
        ((name, msgspec.convert({"lasts": "instant", **row}, Proposal)), names[name])
        for name, row in rows.items()
    )


@cache
def index() -> Index[SpellEntry]:
    return Index(_named_entries())


def _named_entries() -> Iterator[tuple[SpellEntry, list[str]]]:
    lists, proposals = read("spells"), read("proposals")
    other_names = lists.pop("also")
    for caster_class, rows in lists.items():
        for name, row in rows.items():
            for form in _forms(name, {"caster_class": caster_class, **row}):
                called = form["name"]
                if proposal := proposals.get(caster_class, {}).get(called) or proposals["any"].get(called):
                    form["proposal"] = {"lasts": form["lasts"], **proposal}
                yield msgspec.convert(form, SpellEntry), [called, *other_names.get(called, [])]


def _forms(name: str, row: dict[str, Any]) -> Iterator[dict[str, Any]]:
    reverse, reverse_lasts = row.pop("reverse", ""), row.pop("reverse_lasts", row["lasts"])
    yield {**row, "name": name}
    if reverse:
        yield {**row, "name": reverse, "reverse_of": name, "lasts": reverse_lasts}
