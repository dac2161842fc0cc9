"""One creature in a fight, with the figures that the rules need."""

from typing import Literal

from msgspec import Struct

from combat.engine.clock import Time

PARTY, MONSTERS = "party", "monsters"

Condition = Literal["hasted", "slowed", "last", "helpless", "asleep", "held"]
HELPLESS = frozenset({"helpless", "asleep", "held"})


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    damage: str = ""
    missile: bool = False
    speed: int | None = None
    adjusted_speed: int | None = None
    length: float = 0
    plus: int = 0
    rate: int = 1
    sets: bool = False
    quick: bool = False


NATURAL = Weapon()


class Spell(Struct, frozen=True, omit_defaults=True):
    name: str
    time: int


class Item(Struct, frozen=True, omit_defaults=True):
    name: str
    kind: Literal["device", "potion", "power", "scroll"] = "device"
    time: int | None = None


class Effect(Struct, frozen=True, omit_defaults=True):
    condition: Condition
    since: int = 0  # the round in which it took hold; 0 is before the fight
    secret: bool = False


class Sheet(Struct, frozen=True, omit_defaults=True):
    """What is copied from a character's sheet or a monster's entry."""

    max_hp: int | None = None
    ac: int = 10
    move: int = 12
    dex: int = 10
    routines: str = "1"
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    items: tuple[Item, ...] = ()
    encumbered: bool = False
    surprised_on: int = 2
    surprises_on: int = 2

    @property
    def reaction(self) -> int:
        return min(self.dex - 15, 3) if self.dex > 15 else min(max(self.dex, 3) - 6, 0)

    @property
    def dexterity_ac_bonus(self) -> int:
        return min(max(self.dex - 14, 0), 4)


class Combatant(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    side: str
    sheet: Sheet = Sheet()
    hp: int | None = None  # None: kept on paper, so only the DM can put them down
    tag: str = ""
    band: str = ""
    character: int | None = None
    seat: str = ""  # who answers for them; the DM if blank
    true_name: str = ""
    note: str = ""
    hidden: bool = False
    lurks: bool = False  # stays hidden even when it acts
    rear: bool = False
    effects: tuple[Effect, ...] = ()
    down: bool = False
    out: str = ""  # why they are no longer in the fight
    holding: str | None = None  # None until a weapon is first used
    advanced: int = 0  # feet towards the foe since the fight began
    charged_in: int | None = None
    hit_at: Time | None = None  # a hit since their last action, for methods that mind it

    @property
    def label(self) -> str:
        return f"{self.name} {self.tag}" if self.tag else self.name

    @property
    def standing(self) -> bool:
        return not self.down and not self.out

    @property
    def able(self) -> bool:
        return self.standing and not (self.effects and any(e.condition in HELPLESS for e in self.effects))

    def effect(self, condition: str) -> Effect | None:
        return next((effect for effect in self.effects if effect.condition == condition), None)

    def hasted(self, round_number: int) -> bool:
        """Haste gained in mid-round starts with the next, and haste and slow cancel out."""
        haste = self.effect("hasted")
        return haste is not None and haste.since < max(round_number, 1) and not self.effect("slowed")

    @property
    def slowed(self) -> bool:
        return bool(self.effects and self.effect("slowed") and not self.effect("hasted"))

    @property
    def melee_weapon(self) -> Weapon:
        """What they strike with when they had no time to choose."""
        weapons = [weapon for weapon in self.sheet.weapons if not weapon.missile]
        return next((w for w in weapons if w.name == self.holding), weapons[0] if weapons else NATURAL)
