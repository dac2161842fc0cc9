"""An entry in a line or two, for the compendium page."""

import re

from msgspec import structs

from campaigns.compendium.armour import Armour
from campaigns.compendium.lookup_tables import HEADS, LookupTable
from campaigns.compendium.monsters import Monster
from campaigns.compendium.own_classes import SAVES, OwnClass
from campaigns.compendium.shelf import Entry
from campaigns.compendium.spells import Proposal, SpellEntry
from campaigns.sheet import Carried, Weapon

LEVELS_SHOWN = 20
_UNITS = {"turn": 100, "round": 10, "segment": 1}


def length_of_time(segments: int) -> str:
    """In the largest unit that fits exactly."""
    unit = next(unit for unit, size in _UNITS.items() if segments % size == 0)
    return counted(segments // _UNITS[unit], unit) if segments else "no time"


def counted(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'' if number == 1 else 's'}"


def facts(entry: Entry) -> list[str]:
    """The main figures, then the rest."""
    match entry:
        case Monster():
            lines = _monster(entry)
        case SpellEntry():
            lines = [_spell(entry), _proposal(entry.proposal) if entry.proposal else []]
        case Weapon():
            lines = [_weapon(entry)]
        case Armour():
            lines = [_armour(entry)]
        case OwnClass() | LookupTable():
            lines = []
    return [text for line in lines if (text := " · ".join(str(fact) for fact in line if fact))]


def table_of(entry: Entry) -> dict[str, object] | None:
    if isinstance(entry, LookupTable):
        return {"title": "The table", "heads": HEADS[entry.name], "rows": entry.rows}
    if isinstance(entry, OwnClass):
        heads = ("From", "THAC0", "Att.", "Pois.", "Petr.", "Wand", "Br.", "Spell")
        return {"title": "THAC0, attacks and saves by level", "heads": heads, "rows": _class_rows(entry)}
    return None


def _class_rows(entry: OwnClass) -> list[list[object]]:
    """A row for each level at which something changes: the level, THAC0, attacks and the saves."""
    rows: list[list[object]] = []
    for level in range(1, LEVELS_SHOWN + 1):
        figures = structs.asdict(entry.at(level))
        row = [figures[name] for name in ("to_hit", "routines", *SAVES)]
        if not rows or rows[-1][1:] != row:
            rows.append([level, *row])
    return rows


def _lasts(written: str) -> str:
    return re.sub(r"^1 (\w+)s$", r"1 \1", written)


def _monster(it: Monster) -> list[list[object]]:
    attacks = " or ".join(f"{attack.name} {attack.damage}" for attack in it.attacks)
    main: list[object] = [f"AC {it.ac}", f"HD {it.hd}", f"move {it.move}″", f"size {it.size}", attacks]
    rest: list[object] = [
        it.fly and f"flies {it.fly}″",
        it.swim and f"swims {it.swim}″",
        it.routines != "1" and f"{it.routines} routines",
        *map(_carried, it.carries),
        it.spells and f"casts {', '.join(it.spells)}",
        it.regeneration and f"regenerates {it.regeneration}",
        it.needs_plus and f"needs +{it.needs_plus}{' or silver' * it.silver_hits}",
        it.immune and f"immune to {', '.join(it.immune)}",
        it.undead_type and f"undead type {it.undead_type}",
        it.last and "strikes last",
        it.fearless and "no morale checks",
        it.xp and f"{it.xp:,} xp{f' + {it.xp_per_hp}/hp' if it.xp_per_hp else ''}",
        it.notes,
    ]
    return [main, rest]


def _carried(it: Carried) -> str:
    return f"drains {counted(it.levels, 'level')}" if it.levels else it.kind


def _spell(it: SpellEntry) -> list[object]:
    return [
        f"{it.caster_class or 'level'} {it.level}",
        "special casting time" if it.time is None else f"cast in {length_of_time(it.time)}",
        {"special": "", "instant": "instant", "permanent": "permanent"}.get(
            it.lasts, f"lasts {_lasts(it.lasts)}"
        ),
        it.reverse_of and f"reverse of {it.reverse_of}",
    ]


def _proposal(it: Proposal) -> list[object]:
    bonuses = {"hit": it.hit_bonus, "damage": it.damage_bonus, "AC": it.ac_bonus, "saves": it.save_bonus}
    return [
        it.damage and f"{it.damage} {it.element or 'damage'}{' a round' * it.each_round}",
        it.healing and f"heals {it.healing}",
        it.kills and "kills",
        it.illusory and "illusion",
        it.condition,
        *(f"{amount:+} to {what}" for what, amount in bonuses.items() if amount),
        it.base_ac is not None and f"AC {it.base_ac}",
        it.weapon and f"strikes for {it.weapon.damage}",
        it.touch and "touch",
        it.area and (f"up to {it.most_targets} targets" if it.most_targets else "area"),
        it.most_hit_dice and f"up to {it.most_hit_dice} hit dice",
        it.number_taken and f"takes {', '.join(it.number_taken)} creatures, from 1 hit die up",
        {"half": "save for half", "negates": "save negates"}.get(it.save),
    ]


def _weapon(it: Weapon) -> list[object]:
    return [
        it.damage,
        it.damage_large and f"{it.damage_large} against large",
        it.plus and f"{it.plus:+}",
        it.speed is not None and f"speed {it.speed}",
        it.length and f"{it.length:g} ft",
        it.ranges and f"range {'/'.join(f'{inches:g}' for inches in it.ranges)}″",
        it.rate > 1 and f"{it.rate} shots a round",
        it.rounds_per_shot > 1 and f"one shot in {it.rounds_per_shot} rounds",
        it.sets and "can be set",
        *map(_carried, it.carries),
    ]


def _armour(it: Armour) -> list[object]:
    worn = [f"{it.protection + it.plus} better AC"] if it.shield else [f"AC {it.ac}", f"move {it.move}″"]
    return [*worn, it.weight and f"{it.weight} lb"]
