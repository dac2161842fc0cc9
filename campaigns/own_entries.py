"""A campaign's own monsters, spells, weapons, armour and classes, and the shelf that they make."""

from functools import lru_cache

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns.compendium import BOOKS, Entry, FigureError, Shelf
from campaigns.compendium.shelf import RECORDS, Kind, identity, kind_of
from campaigns.models import Campaign, OwnEntry

MAX_ENTRIES = 2000
_MEMO = "_shelf"


def shelf_of(campaign: Campaign) -> Shelf:
    """Where all of a campaign's look-ups go. It costs one query for each `Campaign` that is loaded."""
    if _MEMO not in vars(campaign):
        rows = campaign.own_entries.filter(deleted=None).values_list("kind", Cast("figures", TextField()))
        vars(campaign)[_MEMO] = _shelf(tuple(rows))
    shelf: Shelf = vars(campaign)[_MEMO]
    return shelf


@lru_cache(maxsize=16)
def _shelf(rows: tuple[tuple[Kind, str], ...]) -> Shelf:
    return Shelf(msgspec.json.decode(text, type=RECORDS[kind]) for kind, text in rows) if rows else BOOKS


def save_entry(campaign: Campaign, entry: Entry) -> bool:
    """Add it, or update the one of its name (and class, for a spell). True if it is new.

    Raises FigureError once the campaign holds MAX_ENTRIES.
    """
    kind, key = kind_of(entry), identity(entry)
    living = campaign.own_entries.filter(deleted=None)
    new = not living.filter(kind=kind, key=key).exists()
    if new and living.count() >= MAX_ENTRIES:
        raise FigureError(f"A campaign holds at most {MAX_ENTRIES:,} entries of its own.")
    figures = msgspec.json.decode(msgspec.json.encode(entry))
    campaign.own_entries.update_or_create(kind=kind, key=key, defaults={"figures": figures, "deleted": None})
    vars(campaign).pop(_MEMO, None)
    return new


def set_deleted(campaign: Campaign, row: OwnEntry, *, deleted: bool) -> None:
    """A deleted entry stays, out of every look-up, until another takes its name."""
    row.deleted = timezone.now() if deleted else None
    row.save(update_fields=["deleted"])
    vars(campaign).pop(_MEMO, None)
