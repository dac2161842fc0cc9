"""Finds the labels of stat blocks, in any edition's spelling."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# The figures that a fight needs. The other kinds of label only become notes.
FIGURES = {"ac", "hd", "hp", "move", "attacks", "damage"}

_NUMBER_OF = r"(?:(?:no\.?|number|num\.?)\s?(?:of\s)?|#\s?(?:of\s)?)"
_A_ROUND = r"(?:\s?(?:/|per\s)\s?(?:round|rnd|rd))?"
_ATTACKS = r"(?:attack\(s\)|attacks?|att?ks?|atts?|ats?)"
_DAMAGE = r"(?:damage|dmge?|dam|dg|dm)"
_OTHER_LABELS = (
    r"special(?:\s(?:attacks?|defen[cs]es?|abilities|qualities))?|(?-i:S[ADWZQP]|MR|TT|HC|AAC|IN)|sz"
    r"|magic\sresistance|sav(?:es?(?:\sas)?|ing\sthrows?)|sv|size|int(?:elligence)?|level|lvl|class"
    r"|treasure(?:\stype)?|hoard(?:\sclass)?|lair\sprobability|psionics?(?:\sability)?|organi[sz]ation"
    r"|activity\scycle|diet|spells|equipment|init(?:iative)?|str|dex"
)

# Each kind's spellings: those that prose never uses, then those that are also ordinary words.
_SPELLINGS = {
    "ac": (r"a\.?c|armou?r\s?class", r"armou?r|def(?:en[cs]e)?(?=:?\s?-?\d)"),
    "hd": (r"h\.?d|hit\s?di(?:c?e)", ""),
    "hp": (r"h\.?p\.?s?|hit\s?p(?:oin)?ts?|htk", r"hits"),
    "move": (r"mvt?|mov|movement\s(?:rate|base)", r"movement|move|speed|spd|(?-i:M)(?=:?\s?\d+\")"),
    "attacks": (rf"{_NUMBER_OF}{_ATTACKS}{_A_ROUND}|#a|att?ks?", rf"{_ATTACKS}{_A_ROUND}"),
    "damage": (
        rf"(?:{_DAMAGE}|d)\s?(?:/|per\s)\s?(?:{_ATTACKS}|a)|dmge?",
        rf"{_DAMAGE}|(?-i:D)|d(?=[\s:]+\d)",
    ),
    "appearing": (rf"{_NUMBER_OF}(?:appearing|app|encountered|enc)|#e", r"(?-i:NA)|number|count|qty"),
    "name": ("", r"(?:name|monster|creature)(?=\s?[:\t])"),
    "frequency": ("", r"frequency|freq|rarity"),
    "to hit": (r"thac[0o]", r"to[\s-]hit|attack\sbonus|(?-i:AB|BHB|BAB|TH)"),
    "xp": (r"(?:cl|hde|level|challenge\slevel)\s?/\s?x\.?p(?:\.?\svalue)?", r"e?x\.?p(?:\.?\svalue)?|xpv"),
    "alignment": ("", r"alignment|align|aln?"),
    "morale": ("", r"morale|ml"),
    "note": (
        r"%\sin\slair|attack/defen[cs]e\smodes|climate/terrain",
        _OTHER_LABELS,
    ),
}
_KINDS = list(_SPELLINGS)
_CHOICES = "|".join(
    f"(?P<{strength}{place}>{spellings[column]})"
    for column, strength in enumerate(("sure", "weak"))
    for place, spellings in enumerate(_SPELLINGS.values())
    if spellings[column]
)
# "(19, 21 h.p.)", "2+1 HD" and "3 attacks" put the figure first.
_FIGURE_FIRST = (
    r"(?:(?<=[(\[,;:\n])|(?<=[,;:] )|(?<=with )|(?<=has )|(?<=have ))"
    r"(?:(?P<hp>\d{1,3}(?:(?:,\s?|,?\s(?:and|&)\s|/)\d{1,3}){0,40}+)\s?(?:h\.?p\.?s?|hit\spoints?)"
    r"|(?P<hd>\d\d?(?:\s?[-+/]\s?\d\d?)?)\s?(?:hd|hit\sdi(?:c?e))|(?P<attacks>\d)\sattacks?)"
    r"(?:\s(?:each|ea|apiece))?(?=\s?[,;.)\]]|\n(?!\d)|$|\sand\b)"
)
_LABEL = re.compile(
    rf"{_FIGURE_FIRST}|(?<![\w/#'’-])(?:{_CHOICES})(?![^\W\d]|['’/])(?P<mark>\.?\s?[:=]\s?|\.?\t|\.(?=\s?-?\d))?",
    re.IGNORECASE,
)
_FIGURE_NEXT = re.compile(r"\s{0,2}[-+(/]{0,2}\d")
_NOT_DAMAGE = re.compile(r"\s?\d\d?,?\s(?:W|C|Co|Con|Ch)\s?\d|\d+(?![-d\d]|\s-)")  # saves, dexterity, a die


@dataclass(frozen=True)
class Label:
    kind: str
    start: int
    end: int
    sure: bool  # prose would not have written this
    opens_field: bool  # it follows a separator or a figure, not a word
    figure: str = ""  # where that comes before the label


def find_labels(text: str) -> Iterator[Label]:
    last_end = -9
    for match in _LABEL.finditer(text):
        label = _label(text, match)
        # In "HD: 1 hp" the words are the first label's value.
        if label and not (label.figure and label.start - last_end <= 1):
            last_end = -9 if label.figure else label.end
            yield label


def _label(text: str, match: re.Match[str]) -> Label | None:
    start, end = match.span()
    group = next(name for name, found in match.groupdict().items() if found)
    if group in FIGURES:
        return Label(group, start, end, sure=group != "attacks", opens_field=True, figure=match[group])
    kind = _KINDS[int(group[4:])]
    before = text[max(start - 3, 0) : start].rstrip(" ")
    opens_field = not before[-1:].isalpha()
    marked = bool((match["mark"] or "").strip(". "))
    figure_next = bool(_FIGURE_NEXT.match(text, end))
    if group.startswith("sure"):
        is_label = marked or figure_next or (kind not in ("ac", "hd", "hp") and opens_field)
        is_label = is_label or (before[-1:] in (";", "\n") and kind != "hp")
        return Label(kind, start, end, True, opens_field or marked) if is_label else None
    if match[0] == "D" and _NOT_DAMAGE.match(text, end):
        return None
    capital = not match[0].islower()
    opens_sentence = before.rstrip()[-1:] in ("", ".", "!", "?")
    if marked:
        is_label = opens_field or capital
    elif figure_next:
        is_label = (opens_field or capital) and match[0] != "at"
    else:
        is_label = capital and opens_field and (not opens_sentence or match[0].isupper())
        is_label = is_label and (len(match[0]) > 1 or before[-1:] in (";", ",", "\n"))
    return Label(kind, start, end, marked, opens_field) if is_label else None
