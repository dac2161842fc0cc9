"""The Players Handbook's weapons."""

from collections.abc import Iterator
from functools import cache

import msgspec
from msgspec import Struct, structs

from campaigns.compendium.files import read
from campaigns.compendium.names import Index
from campaigns.sheet import Weapon


class WeaponEntry(Struct, frozen=True):
    weapon: Weapon
    ranges: tuple[float, float, float] | None = None  # short, medium and long, in inches
    rounds_per_shot: int = 1

    @property
    def name(self) -> str:
        return self.weapon.name


def find_weapon_entry(name: str) -> WeaponEntry | None:
    """A weapon with its ranges. It keeps the name as typed, and takes its plus from it."""
    entry, plus = index().find_magical(name)
    if entry is None:
        return None
    return structs.replace(entry, weapon=structs.replace(entry.weapon, name=name.strip(), plus=plus))


def find_weapon(name: str) -> Weapon | None:
    entry = find_weapon_entry(name)
    return entry.weapon if entry else None


@cache
def index() -> Index[WeaponEntry]:
    return Index(_named_entries())


def _named_entries() -> Iterator[tuple[WeaponEntry, list[str]]]:
    for name, row in read("weapons").items():
        names = [name, *row.get("also", [])]
        yield _entry(name, row), names
        if "thrown" in row:
            thrown = {"damage": row["damage"], "damage_large": row["damage_large"], **row["thrown"]}
            ways = ("thrown", "hurled", "throwing")
            thrown_names = [f"{way} {each}" for way in ways for each in names] + thrown.get("also", [])
            yield _entry(thrown_names[0], thrown), thrown_names


def _entry(name: str, row: dict[str, object]) -> WeaponEntry:
    weapon = {"name": name, "missile": "ranges" in row, **row}
    return msgspec.convert({"weapon": weapon, **row}, WeaponEntry)
