"""Reads pasted text into groups of monsters. What it cannot read it keeps, and it guesses nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from campaigns.compendium import BOOKS, Shelf
from campaigns.importing import figures, naming
from campaigns.importing.blocks import TOO_MANY, Block, find_blocks
from campaigns.importing.intake import MAX_COMBATANTS, Unreadable, check_paste
from campaigns.importing.labels import FIGURES
from campaigns.importing.routines import Blow, read_routines
from campaigns.importing.tidying import one_line, tidy

_LONGEST_VALUE = 400
_MOST_SEARCHED = 10_000  # characters of prose, for monsters that have no stat block


@dataclass
class Group:
    name: str = ""
    count: int | str | None = None  # text is a roll, such as "2d4"
    ac: int | None = None
    move: int | None = None
    hd: str | None = None
    hp: list[int] = field(default_factory=list)
    attacks: float | None = None
    routines: list[list[Blow]] = field(default_factory=list)  # alternatives, the usual one first
    notes: list[str] = field(default_factory=list)  # labelled, but not a figure that a fight uses
    unread: list[str] = field(default_factory=list)
    prose: str = ""  # the description around it
    named_only: bool = False


def read_stat_blocks(text: str, shelf: Shelf = BOOKS) -> list[Group]:
    check_paste(text)
    text, knows = tidy(text), cache(lambda name: shelf.find_monster(name) is not None)
    blocks = find_blocks(text)
    if len(blocks) > MAX_COMBATANTS:
        raise Unreadable(TOO_MANY)
    starts, ends = [block.start for block in blocks], [block.end for block in blocks]
    prose = [text[start:end] for start, end in zip([0, *ends], [*starts, len(text)], strict=True)]
    groups = [_group(text, block, lead, knows) for block, lead in zip(blocks, prose, strict=False)]
    named, strays = _named_only(prose, groups, knows)
    if groups and re.search(r"\w", prose[-1]):
        groups[-1].prose = one_line(f"{groups[-1].prose} {one_line(prose[-1])}")
    elif named and not groups:
        named[-1].unread += strays
    groups += named
    if sum(group.count if isinstance(group.count, int) else 1 for group in groups) > MAX_COMBATANTS:
        raise Unreadable(TOO_MANY)
    for group in groups:
        if len(group.hp) == 1 and isinstance(group.count, int):
            group.hp *= group.count
        elif len(group.hp) > 1 and group.count is None:
            group.count = len(group.hp)
    return groups


def _group(text: str, block: Block, lead: str, knows: naming.Knows) -> Group:
    values: dict[str, tuple[str, str]] = {}
    group = Group()
    for entry in block.entries:
        kind, written = entry.label.kind, one_line(text[entry.label.start : entry.end])
        value, _, more = one_line(entry.value(text)).partition(";")
        if entry.label.figure:
            more, written = text[entry.label.end : entry.end], text[entry.label.start : entry.label.end]
        if kind not in {*FIGURES, "name"}:
            group.notes.append(written)
        elif len(value) > _LONGEST_VALUE or (kind in values and kind != "hp"):
            group.unread.append(written)
            continue
        elif re.search(r"\w", more):
            group.unread.append(one_line(more))
        values[kind] = value.rstrip(" .,("), written.partition(";")[0]
    who = naming.subject(values["name"][0] if "name" in values else lead, knows)
    group.name, group.count = who.name, who.count
    if group.count is None and re.fullmatch(r"[0-9]{1,3}", appearing := values.get("appearing", ("",))[0]):
        group.count = int(appearing)
    if len(re.findall(r"[^\W\d]{2,}", lead)) > len(re.findall(r"[^\W\d]{2,}", who.name)) + bool(who.count):
        group.prose = one_line(lead)
    _read_figures(group, values)
    return group


def _read_figures(group: Group, values: dict[str, tuple[str, str]]) -> None:
    """Fill the group in from each kind of figure's value, and its whole text for the notes."""
    count = group.count if isinstance(group.count, int) else None
    readers: dict[str, Callable[[str], tuple[object, str] | None]] = {
        "ac": figures.armour_class,
        "move": figures.move,
        "hd": figures.hit_dice,
        "hp": lambda value: figures.hit_points(value, count),
    }
    for kind in (kind for kind in readers if kind in values):
        value, written = values[kind]
        found = readers[kind](value)
        # The games with only an ascending AC count their feet by another round.
        if kind == "move" and "ac" in values and group.ac is None and re.match(r"\d+ ?'(?! ?\()", value):
            found = None
        if found is None:
            group.unread.append(written)
            continue
        setattr(group, kind, found[0])
        if kind != "move" and re.match(r"[ ,][^(\[]*\d", found[1]):
            group.unread.append(one_line(found[1]))
        elif re.search(r"\w", found[1]) or (kind == "hp" and "(" in value):
            group.notes.append(written)
    (attacks, attacks_written), (damage, damage_written) = (
        values.get(kind, ("", "")) for kind in ("attacks", "damage")
    )
    routines = read_routines(attacks, damage)
    group.attacks, group.routines = routines.attacks, [choice for choice in routines.choices if choice]
    if attacks and routines.attacks is None and (attacks[0].isdecimal() or not group.routines):
        group.unread.append(attacks_written)
    elif not attacks.isdecimal() and attacks:
        group.notes.append(attacks_written)
    if damage and (routines.doubtful or not group.routines):
        group.unread.append(damage_written)
    elif re.search(r"[^\dd/+ -]", damage):
        group.notes.append(damage_written)


def _named_only(
    prose: list[str], described: list[Group], knows: naming.Knows
) -> tuple[list[Group], list[str]]:
    """Known monsters that have no block, and the sentences that say more than that.

    A monster that has a block takes its number from here, if it has none.
    """
    by_name = {_singular(group.name): group for group in described}
    said = [sentence for part in prose for sentence in naming.sentences(part)]
    named, strays, searched = [], [], 0
    for sentence in said:
        searched += len(sentence)
        if searched > _MOST_SEARCHED:
            strays.append(sentence)
            continue
        words, count_after = naming.count_after(sentence + ")" * (sentence.count("(") > sentence.count(")")))
        listed = used_up = naming.is_a_list(words)
        for mention in naming.mentions(words):
            count = mention.count or (count_after if mention.last else None)
            # Beside stat blocks, a monster in a sentence is more often in the next room than in this one.
            meant = (listed and count) if described else (listed or count)
            if same := by_name.get(_singular(mention.name)):
                same.count = same.count or (count if count != 1 and len(same.hp) < 2 else None)
            elif meant and knows(mention.name):
                named.append(Group(mention.name, count, named_only=True))
            else:
                used_up = False
        if not used_up:
            strays.append(sentence)
    return named, strays


def _singular(name: str) -> str:
    return name.casefold().removesuffix("s")
