"""Cuts a text into stat blocks, each with its labelled values and the prose that leads up to it."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import islice

from campaigns.importing.intake import MAX_COMBATANTS, Unreadable
from campaigns.importing.labels import FIGURES, Label, find_labels

TOO_MANY = f"An encounter holds at most {MAX_COMBATANTS} combatants. Paste one room at a time."
_MOST_LABELS = 25 * MAX_COMBATANTS
_LONGEST_BLOCK = 2000

_VALUE_END = re.compile(
    r"[(\[)\]]|(?<!\bvs)[.!?](?=\s+[A-Z\d\"]|\s*$|\n)|\n\n"
    r"|(?<![,;/+&-])(?<!\bor)(?<!\band)\n(?![a-z(/+,;-]|[\dd ,/+-]{1,60}(?:[;.)\n]|$))"
)
_HEADING_END = re.compile(r"[:(\[]\s*$")


@dataclass
class Entry:
    label: Label
    end: int  # of its value

    def value(self, text: str) -> str:
        return self.label.figure or text[self.label.end : self.end]


@dataclass
class Block:
    entries: list[Entry] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)
    bracket_end: int | None = None  # where the bracket that holds the whole block closes

    @property
    def start(self) -> int:
        return self.entries[0].label.start

    @property
    def end(self) -> int:
        return self.entries[-1].end

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        # A figure in passing, as in "HD 2 (9hp)", may be followed by the real list.
        if entry.label.kind != "note" and not entry.label.figure:
            self.kinds.add(entry.label.kind)

    @property
    def figures(self) -> set[str]:
        return {entry.label.kind for entry in self.entries} & FIGURES


def find_blocks(text: str) -> list[Block]:
    labels = list(islice(find_labels(text), _MOST_LABELS + 1))
    if len(labels) > _MOST_LABELS:
        raise Unreadable(TOO_MANY)
    blocks: list[Block] = []
    for run in _runs(text, labels):
        if blocks and _carries_on(text, blocks[-1], run):
            blocks[-1].entries[-1].end = run.start
            for entry in run.entries:
                blocks[-1].add(entry)
        elif any(entry.label.sure for entry in run.entries) or len(run.figures) > 2:
            blocks.append(run)
    return [block for block in blocks if _is_a_creature(text, block)]


def _runs(text: str, labels: list[Label]) -> list[Block]:
    """Labels that follow one another with no prose between them, and none of them twice."""
    brackets = _Brackets(text, labels)
    runs: list[Block] = []
    for label in labels:
        run = runs[-1] if runs else None
        if run and _adjoins(text, run, label):
            bracket = brackets.around(label.start, after=run.start)
            if bracket and brackets.holds_a_block(bracket, run, label):
                _give_up_a_name(text, run.entries[-1], bracket[0])
            elif _is_an_aside(text, run, label, bool(bracket)):
                continue
            elif label.kind in run.kinds:
                _give_up_a_name(text, run.entries[-1], label.start)
            else:
                run.entries[-1].end = label.start
                run.add(Entry(label, _value_end(text, label, run)))
                continue
        bracket = brackets.around(label.start, after=run.end - 1 if run else -1)
        runs.append(Block(bracket_end=bracket[1] if bracket else None))
        runs[-1].add(Entry(label, _value_end(text, label, runs[-1])))
    return runs


def _adjoins(text: str, run: Block, label: Label) -> bool:
    return label.start - run.end < 6 and not text[run.end : label.start].strip(" \n\t.,;")


def _is_an_aside(text: str, run: Block, label: Label, in_brackets: bool) -> bool:
    """A label that is part of another's value, as in "AC 2 (AC 6 from behind)"."""
    last = run.entries[-1].label
    if in_brackets:
        return not (label.kind == "hp" and last.kind == "hd")
    if not last.figure and not text[last.end : label.start].strip(" "):
        return not label.sure
    if label.kind not in run.kinds:
        return False
    if label.kind in ("attacks", "damage") or not label.sure or label.figure:
        return True
    # A second AC starts another creature only where a name or more figures go with it.
    named = re.search(r"(?:[:\n]|[a-z)]\.)\s?$|\n[^\n;]*$", text[last.end : label.start][-100:])
    return not named and (run.bracket_end is not None or last.kind == "note")


def _value_end(text: str, label: Label, run: Block) -> int:
    if run.bracket_end is not None and label.end <= run.bracket_end:
        return run.bracket_end
    after = text[label.end : label.end + _LONGEST_BLOCK]
    depth = 0
    for mark in islice(_VALUE_END.finditer(after, len(after) - len(after.lstrip())), 40):
        if mark[0] in "([":
            depth += 1
        elif depth and mark[0] in ")]":
            depth -= 1
        elif mark[0] in ")]" and label.figure and run.entries:
            continue
        elif not depth or mark[0] == "\n\n":
            return label.end + mark.start()
    return label.end + len(after)


def _give_up_a_name(text: str, entry: Entry, before: int) -> None:
    """The next creature's name has run into this value. End the value at the likeliest break."""
    value = text[entry.label.end : before].rstrip(" \n\t:,;.-")
    breaks = (value.rfind("\n"), value.rfind(";"), value.rfind(", "), value.rfind(" and "))
    figure = re.match(r"\s*\S*", value)
    entry.end = entry.label.end + next((at for at in breaks if at > 0), figure.end() if figure else 0)


def _carries_on(text: str, block: Block, run: Block) -> bool:
    """Whether the words between them are a wrapped line or an unknown label, and no new creature."""
    between = text[block.end : run.start]
    return (
        block.bracket_end is None
        and run.bracket_end is None
        and len(between) < 200
        and block.kinds.isdisjoint(run.kinds)
        and any(entry.label.sure for entry in run.entries)
        and run.entries[0].label.opens_field
        and not _HEADING_END.search(between)
        and not re.search(r"[.!?]\s", between)
    )


def _is_a_creature(text: str, block: Block) -> bool:
    if block.figures.isdisjoint({"ac", "hd", "hp"}):
        return len(block.figures) > 2
    introduced = text[max(block.start - 3, 0) : block.start].rstrip(" ")[-1:] in ("(", "[", ":", ",", "\n")
    return len(block.figures) > 1 or introduced


class _Brackets:
    def __init__(self, text: str, labels: list[Label]) -> None:
        self.labels = labels
        self.starts = [label.start for label in labels]
        self.innermost: dict[int, tuple[int, int]] = {}
        opened: list[int] = []
        waiting: list[int] = []
        marks = sorted([*self.starts, *(mark.start() for mark in re.finditer(r"[(\[)\]]", text))])
        for at in marks:
            if text[at] in "([":
                opened.append(at)
            elif text[at] not in ")]":
                waiting.append(at)
            elif opened and at - (start := opened.pop()) < _LONGEST_BLOCK:
                while waiting and waiting[-1] > start:
                    self.innermost[waiting.pop()] = (start, at)

    def around(self, at: int, after: int) -> tuple[int, int] | None:
        bracket = self.innermost.get(at)
        return bracket if bracket and bracket[0] > after else None

    def holds_a_block(self, bracket: tuple[int, int], run: Block, label: Label) -> bool:
        first, last = (bisect_left(self.starts, at) for at in bracket)
        kinds = {each.kind for each in self.labels[first : min(last, first + 8)]} & FIGURES
        if run.entries[-1].label.kind == "attacks":
            kinds.discard("damage")
        return len(kinds) > 1 or (label.kind == "hp" and "hp" in run.kinds)
