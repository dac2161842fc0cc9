"""Fights written down with their dice, played through the same engine as a live one."""
