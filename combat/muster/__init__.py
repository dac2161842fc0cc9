"""Turns sheets and compendium entries into what the engine fights with."""
