"""Finds who is meant, and how many, in a heading or a sentence."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from campaigns.models import NAME_LENGTH

Knows = Callable[[str], bool]  # whether a name is a known monster's

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = (
    {word: place + 1 for place, word in enumerate(_UNITS.split())}
    | {word: 10 * (place + 2) for place, word in enumerate(_TENS.split())}
    | dict.fromkeys(("a", "an", "single", "lone"), 1)
    | {"pair": 2, "couple": 2, "trio": 3, "dozen": 12, "score": 20}
)
_ROLL = r"\d{0,3}d\d{1,3}(?:[-+]\d{1,3})?|\d{1,3}-\d{1,3}"
_COUNT = (
    rf"(?:(?:a|half a|two|three) )?(?:dozen|(?:pair|couple|trio|score) of)|a (?:single|lone)"
    rf"|(?:{_TENS.replace(' ', '|')})(?:[- ](?:{_UNITS.replace(' ', '|')}))?|{_UNITS.replace(' ', '|')}|an?"
    rf"|{_ROLL}|\d{{1,6}}"
)
# After these comes a place or a thing, seldom the creature.
_PLACING = (
    "in on at with around near behind under over beside inside within into from to through against upon "
    "wielding carrying wearing holding"
)
_JOINING = (
    "the and or but plus of by as is are was were be has have had will here there this these that those who "
    "which they it he she their its his her each all also some several armed led named called contains "
    "contain holds hold houses hides guarding"
)
_STOP_WORDS = f"{_PLACING} {_JOINING}".replace(" ", "|")
_WORD = rf"(?!(?:{_STOP_WORDS}|{_COUNT})(?![\w'’-]))[^\W\d][\w'’-]{{0,30}}"
_PHRASE = re.compile(
    rf"(?<![\w'’+/-])(?<!\d,)(?P<placed>(?:{_PLACING.replace(' ', '|')}) (?:the |their |his |her |its )?)?"
    rf"(?:(?P<count>{_COUNT})(?: \(\d+\))?(?: ?x)? |\((?P<bracketed>\d{{1,3}})\) )?"
    rf"(?P<name>{_WORD}(?: {_WORD}){{0,5}}(?: (?:of|the) (?-i:[A-Z])\w+)?)",
    re.IGNORECASE,
)
_COUNT_AFTER = re.compile(
    rf"(?: ?[(\[](?:x ?)?({_COUNT})(?: ?x| total)?[)\]]?| x ?({_ROLL}|\d+)|[,:] ({_ROLL}|\d+))$",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r" ?[(\[](?:[^()\[\]]*[)\]]|[^\d()\[\]][^()\[\]\n]{0,40})$"
    r"|,? (?:an? )?(?:\d+\w\w[- ]level|level \d+) [\w/ -]+$(?<!s)"
)
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[SMD][tr])[.!?]\"?\s|[:;\n\t]| - |^\d+\w?\) ")
_WRAP = re.compile(rf"(?<=[\w,])\n(?=[a-z])|(?:^|(?<=\s))((?i:{_COUNT}|{_STOP_WORDS}))\n(?=\w)")
_PROSE = re.compile(
    rf"\b(?!(?:of|the)\b)(?:{_STOP_WORDS})(?![\w-])(?<!-at)|\b(?:{_COUNT}) |^(?:The|[A-Z]\w*ing) [a-z]"
)
_PLURAL = re.compile(r"(?<![su'’])s$|men$|folk$|i$|ae$", re.IGNORECASE)
_VERB = re.compile(r"[a-z]+(?:[^sui]s|ing)")
_NOUN_IN_ING = re.compile(r"(?:ling|^(?:king|viking|thing|being|pudding))$")
_LOOK_BACK = 400


@dataclass(frozen=True)
class Mention:
    name: str = ""
    count: int | str | None = None  # text is a roll, such as "2d4"
    placed: bool = False
    last: bool = False  # it ends its sentence


def sentences(prose: str) -> list[str]:
    unwrapped = _WRAP.sub(lambda wrap: f"{wrap[1] or ''} ", prose)
    return [words for part in _SENTENCE_END.split(unwrapped) if (words := part.strip(" ,.-)]"))]


def mentions(sentence: str) -> Iterator[Mention]:
    return map(_mention, _PHRASE.finditer(sentence))


def _mention(phrase: re.Match[str]) -> Mention:
    count = _count(phrase["count"] or phrase["bracketed"] or "")
    name = _without_verb(phrase["name"], count)
    last = phrase.end() == len(phrase.string) and name == phrase["name"]
    return Mention(name, count, bool(phrase["placed"]), last)


def is_a_list(sentence: str) -> bool:
    """Whether it is only names and numbers, as "8 orcs and an ogre" is."""
    rest = _PHRASE.sub(lambda it: it["name"].removeprefix(_mention(it).name), sentence)
    return not re.sub(r"(?i)\b(?:and|plus|with|led by)\b|[ ,&+]", "", rest)


def count_after(heading: str) -> tuple[str, int | str | None]:
    """Takes the number off "Orcs (4)" or "Orc x4"."""
    match = _COUNT_AFTER.search(heading, max(len(heading) - 30, 0))
    if not match:
        return heading, None
    return heading[: match.start()], _count(next(filter(None, match.groups())))


def subject(lead: str, knows: Knows) -> Mention:
    """Whose figures follow this text."""
    heading, count = _heading(lead[-_LOOK_BACK:]), None
    for _ in range(3):
        heading, counted = count_after(heading.rstrip(" \n\t:;,.-([="))
        count = count or counted
        shorter = _ASIDE.sub("", heading, count=1)
        heading = shorter if re.search(r"[^\W\d]{2}\W?$", shorter) else heading
    found = _subject_of(sentences(heading), knows)
    return replace(found, name=found.name[:NAME_LENGTH], count=count or found.count)


def _heading(lead: str) -> str:
    """Where a description stands between a title and its figures, the title."""
    described = re.search(r"(?:^|\n)([A-Z][^\n.:]{1,40})\n+[A-Z\d][^:]{15,}\.\n+$", lead)
    return described[1] if described and not _PROSE.search(described[1]) else lead


def _subject_of(said: list[str], knows: Knows) -> Mention:
    if not said:
        return Mention()
    last = said[-1]
    counted = re.fullmatch(rf"(?:({_COUNT})(?: \(\d+\))?(?: ?x)? )?([^\W\d].*)", last, re.IGNORECASE)
    if counted and len(counted[2].split()) <= 6 and not _PROSE.search(counted[2]):
        count = _count(counted[1] or "")
        if not re.match(rf"(?i)(?:{_STOP_WORDS})\b(?<!the)", counted[2]):
            return Mention(_without_verb(counted[2], count), count)
    found = list(mentions(last))
    if found and found[-1].last and not found[-1].placed and (found[-1].count or 0) not in (0, 1):
        return found[-1]
    numbered = [each for each in found if each.count not in (None, 1)]
    ending = [each for each in found if each.last and not each.placed]
    known = [each for each in found[-4:] if knows(each.name.split()[-1]) or knows(each.name)]
    earlier = [each for sentence in said[-3:-1] for each in mentions(sentence) if each.count]
    choices = (
        [each for each in ending if each in known or each.name[0].isupper()],
        [each for each in ending if each.count and not numbered],
        known,
        [each for each in numbered if not each.placed],
        [each for each in earlier[-3:] if knows(each.name)],
        ending,
        [each for each in found if each.count][:1],
    )
    return next((choice[-1] for choice in choices if choice), Mention())


def _without_verb(name: str, count: int | str | None) -> str:
    """In "four orcs play dice" the name ends at the plural; in "an ogre sleeps" before the verb."""
    words = name.split()
    for place, word in enumerate(words):
        if count == 1 and place and _VERB.fullmatch(word) and not _NOUN_IN_ING.search(word):
            return " ".join(words[:place])
        following = words[place + 1 : place + 2]
        if count not in (None, 1) and _PLURAL.search(word) and following != ["of"]:
            ends = not following or (following[0].islower() and not _PLURAL.search(following[0]))
            if ends:
                return " ".join(words[: place + 1]).rstrip(",")
    return name


def _count(text: str) -> int | str | None:
    text = text.lower()
    if not text or re.fullmatch(_ROLL, text):
        return text or None
    if text.isdecimal():
        return int(text[:7])
    numbers = [_NUMBERS[word] for word in re.split(r"[- ]", text) if word in _NUMBERS]
    if text.startswith("half"):
        return numbers[-1] // 2
    return numbers[0] * numbers[-1] if numbers[1:] and numbers[0] < 20 else sum(numbers)
