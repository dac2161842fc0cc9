"""Game figures and look-ups. Unofficial; docs/compendium.md gives the sources."""

from campaigns.compendium.spells import Proposal, SpellEntry, find_spell, spell_namesakes
from campaigns.compendium.weapons import WeaponEntry, find_weapon, find_weapon_entry

__all__ = [
    "Proposal",
    "SpellEntry",
    "WeaponEntry",
    "find_spell",
    "find_weapon",
    "find_weapon_entry",
    "spell_namesakes",
]
