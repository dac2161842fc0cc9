"""Common monsters, ready to fight."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

from campaigns.compendium.files import read
from campaigns.compendium.names import Index
from campaigns.compendium.scaling import in_segments
from campaigns.compendium.spells import Element, SaveKind
from campaigns.compendium.weapons import find_weapon
from campaigns.dice import Dice
from campaigns.sheet import Weapon


class Carried(Struct, frozen=True, forbid_unknown_fields=True):
    """What a hit with a monster's first attack brings besides its damage."""

    kind: Literal["poison", "paralysis", "drain", "hold", "petrification", "disease"]
    parts: tuple[int, ...] = ()  # which parts of the routine carry it, from 0; empty is all of them
    save: SaveKind | None = None
    save_bonus: int = 0
    levels: int = 0  # drained
    damage: str = ""  # each round of a hold; or what a poison does that does not kill
    lasts: str = "special"

    @property
    def duration(self) -> Dice | None:
        """Segments; None where it is permanent or the DM's call."""
        return in_segments(self.lasts, 1)


class Monster(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    ac: int
    move: int  # inches; for a creature that cannot walk, its swimming or flying rate
    hd: str  # as `dice.hit_dice` reads it
    size: Literal["S", "M", "L"]
    attacks: tuple[Weapon, ...]  # alternatives, the usual one first
    xp: int
    xp_per_hp: int
    fly: int = 0
    swim: int = 0
    last: bool = False
    surprises_on: int = 2
    surprised_on: int = 2
    undead_type: int | None = None  # its row of the turning table
    regeneration: int = 0  # hit points a round
    regeneration_delay: int = 0  # rounds from the first wound
    immune: tuple[Literal["sleep", "charm", "hold"] | Element, ...] = ()
    needs_plus: int = 0  # weapons with a lower plus do no harm
    silver_hits: bool = False  # in spite of `needs_plus`
    carries: tuple[Carried, ...] = ()
    notes: str = ""  # what is left to the DM


def find_monster(name: str) -> Monster | None:
    return index().find_one(name)


@cache
def index() -> Index[Monster]:
    return Index(_named_entries())


def _named_entries() -> Iterator[tuple[Monster, list[str]]]:
    for name, row in read("monsters").items():
        names = [name, *row.pop("also", [])]
        attacks = [
            *(Weapon(attack, damage) for attack, damage in row.pop("natural", {}).items()),
            *map(find_weapon, row.pop("arms", [])),
            *(Weapon(attack, damage, missile=True) for attack, damage in row.pop("hurls", {}).items()),
        ]
        fields = {"name": name, "attacks": msgspec.to_builtins(attacks), **row}
        yield msgspec.convert(fields, Monster), names
