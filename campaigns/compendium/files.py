"""Reads the data files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("campaigns.compendium").joinpath("data", f"{name}.toml").read_text("utf-8"))


@cache
def tables() -> dict[str, Any]:
    return read("tables")


def row_at(rows: list[list[int]], value: int) -> list[int]:
    """The figures of the last row that starts at or below the value."""
    return next(figures for first, *figures in reversed(rows) if first <= value)
