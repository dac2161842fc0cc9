"""Search as you type."""

from collections.abc import Callable
from typing import Any, Literal

from campaigns.compendium import armour, monsters, spells, weapons
from campaigns.compendium.names import Index

Kind = Literal["weapon", "armour", "spell", "monster"]
Entry = weapons.WeaponEntry | armour.Armour | spells.SpellEntry | monsters.Monster

_INDEXES: dict[Kind, Callable[[], Index[Any]]] = {
    "weapon": weapons.index,
    "armour": armour.index,
    "spell": spells.index,
    "monster": monsters.index,
}


def search(query: str, kind: Kind, limit: int = 10) -> list[Entry]:
    """Suggestions for a person to choose from, likeliest first. Each class's spell is its own entry."""
    return _INDEXES[kind]().search(query)[:limit]


def entries(kind: Kind) -> list[Entry]:
    return list(_INDEXES[kind]().entries)
