"""What a character or monster carries into a fight: weapons, spells and items."""

from typing import Literal

from msgspec import Struct


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    damage: str = ""  # dice without the plus; one routine's parts are joined by "/"
    damage_large: str = ""
    missile: bool = False
    speed: int | None = None  # natural weapons have no speed factor
    adjusted_speed: int | None = None  # the sheet's own figure, where speed is added to the die
    length: float = 0
    plus: int = 0
    rate: int = 1
    sets: bool = False
    quick: bool = False


class Spell(Struct, frozen=True, omit_defaults=True):
    name: str
    time: int  # segments


class Item(Struct, frozen=True, omit_defaults=True):
    name: str
    kind: Literal["device", "potion", "power", "scroll"] = "device"
    time: int | None = None  # segments; None is the usual time for its kind
