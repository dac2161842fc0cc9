"""Game figures and look-ups. Unofficial; docs/compendium.md gives the sources."""

from campaigns.compendium.abilities import Dexterity, Strength, dexterity, strength
from campaigns.compendium.armour import Armour, Movement, find_armour, movement
from campaigns.compendium.class_tables import (
    Saves,
    attack_base,
    roll_to_hit,
    routines,
    saves,
    turning,
    turning_level,
)
from campaigns.compendium.classes import FigureError, class_levels
from campaigns.compendium.monster_tables import (
    count_hit_dice,
    equivalent_level,
    monster_attack_base,
    monster_experience,
    monster_saves,
)
from campaigns.compendium.monsters import Carried, Monster, find_monster
from campaigns.compendium.searching import entries, search
from campaigns.compendium.spells import Proposal, SpellEntry, find_spell, spell_namesakes
from campaigns.compendium.weapons import WeaponEntry, find_weapon, find_weapon_entry

__all__ = [
    "Armour",
    "Carried",
    "Dexterity",
    "FigureError",
    "Monster",
    "Movement",
    "Proposal",
    "Saves",
    "SpellEntry",
    "Strength",
    "WeaponEntry",
    "attack_base",
    "class_levels",
    "count_hit_dice",
    "dexterity",
    "entries",
    "equivalent_level",
    "find_armour",
    "find_monster",
    "find_spell",
    "find_weapon",
    "find_weapon_entry",
    "monster_attack_base",
    "monster_experience",
    "monster_saves",
    "movement",
    "roll_to_hit",
    "routines",
    "saves",
    "search",
    "spell_namesakes",
    "strength",
    "turning",
    "turning_level",
]
