"""Common monsters, ready to fight."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

from campaigns.compendium import weapons
from campaigns.compendium.files import read
from campaigns.compendium.names import Index
from campaigns.compendium.spells import Element
from campaigns.sheet import Carried, Weapon


class Monster(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    ac: int = 10
    move: int = 12  # inches; for a creature that cannot walk, its swimming or flying rate
    hd: str = "1"  # as `dice.hit_dice` reads it
    size: Literal["S", "M", "L"] = "M"
    attacks: tuple[Weapon, ...] = ()  # alternatives, the usual one first
    xp: int | None = None  # None here, and for `xp_per_hp`, `to_hit` and `morale`, goes by hit dice
    xp_per_hp: int | None = None
    to_hit: int | None = None
    morale: int | None = None
    fearless: bool = False  # never checks morale
    routines: str = "1"
    spells: tuple[str, ...] = ()  # a name for each casting
    caster_class: str = ""
    caster_level: int | None = None  # None is its hit dice
    fly: int = 0
    swim: int = 0
    last: bool = False
    surprises_on: int = 2
    surprised_on: int = 2
    undead_type: int | None = None  # its row of the turning table
    regeneration: int = 0  # hit points a round
    regeneration_delay: int = 0  # rounds from the first wound
    dies_at_zero: bool = False  # in spite of regenerating
    immune: tuple[Literal["sleep", "charm", "hold"] | Element, ...] = ()
    needs_plus: int = 0  # weapons with a lower plus do no harm
    silver_hits: bool = False  # in spite of `needs_plus`
    carries: tuple[Carried, ...] = ()  # with its first attack
    notes: str = ""  # what is left to the DM


@cache
def index() -> Index[Monster]:
    return Index(_named_entries())


def _named_entries() -> Iterator[tuple[Monster, list[str]]]:
    for name, row in read("monsters").items():
        names = [name, *row.pop("also", [])]
        attacks = [
            *(Weapon(attack, damage) for attack, damage in row.pop("natural", {}).items()),
            *map(weapons.index().find_one, row.pop("arms", [])),
            *(Weapon(attack, damage, missile=True) for attack, damage in row.pop("hurls", {}).items()),
        ]
        fields = {"name": name, "attacks": msgspec.to_builtins(attacks), **row}
        yield msgspec.convert(fields, Monster), names
