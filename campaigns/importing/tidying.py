"""Undoes what typesetting, PDF viewers and Markdown do to a stat block."""

import re
import unicodedata

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PLAIN = _LIGATURES | str.maketrans(
    dict.fromkeys("‐‑‒–―−", "-")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‘′´`", "'")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\0*", "")
    | dict.fromkeys("☐□❑❏○◯", " ")  # boxes for ticking hit points off
    | dict.fromkeys("\r\f\v\u2028\u2029\x85", "\n")
    | dict.fromkeys("•·▪●■◆", ";")
    | {"½": " 1/2", "¼": " 1/4", "⁄": "/", "×": "x", "|": "\t"}
)
_REPAIRS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"[^\S\n\t]+", " "),
        (r" ?\t[ \t]*", "\t"),
        (r"^[ \t]|[ \t]$", ""),
        (r"\n{3,}", "\n\n"),
        (r"^[-=_:\t ]{3,}$|^(?:#{1,6}|[>;-])[ \t]", ""),
        (r"\xad\n?", ""),
        (r"(?<=[^\W\d])—(?=\w)|(?<=\w)—(?=[^\W\d])", " - "),
        (r"—", "-"),
        (r"(?<![^\W\d])’", "'"),
        (r"''", '"'),
        # A hyphen at the end of a line is the typesetter's, unless the word has one of its own.
        (r"(?i)\b(half|magic|two|men|man|at)-\n", r"\1-"),
        (r"(?<=[a-z])-\n(?=[a-z])", ""),
    ]
]


def tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").translate(_PLAIN)
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    return text


def one_line(text: str) -> str:
    """Without line breaks, or the punctuation that joined it to its neighbours."""
    return " ".join(text.split()).lstrip(",;:.)] ").rstrip(",;:([ ")
