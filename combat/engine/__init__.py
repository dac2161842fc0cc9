"""The rules of a round, as a pure function: `apply(ruleset, fight, command)` in `play.py`."""
