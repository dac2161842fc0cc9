"""A step's events as lines of the log, once for the DM and once for the players."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from combat.engine import initiative, reasons
from combat.engine.events import Event
from combat.engine.ruleset import Ruleset
from combat.engine.state import Fight
from combat.showing import phrases, sight
from combat.showing.blows import Teller
from combat.showing.fragments import UNSAID, Said, both_ways, when

SUMMARY_LENGTH = 120


class Line(Struct, frozen=True, array_like=True, omit_defaults=True):
    text: Said
    tone: str = ""
    when: Said = UNSAID
    why: Said = UNSAID
    working: str = ""


class Told(NamedTuple):
    lines: tuple[Line, ...]
    public_lines: tuple[Line, ...]
    summary: str  # names the step on the undo button


# {who} is one combatant, or several to whom the same thing happened together.
PLAIN = {
    "join": "{who} joined the fight",
    "side": "{who} changed sides, to {name}",
    "out": "{who}: {name}",
    "back": "{who} returned",
    "vanish": "{who} vanished",
    "up": "{who} got up",
    "afflict": "{who}: {name}",
    "relieve": "{who}: {name} ends",
    "surprised": "{who}: surprised for {number}",
    "tie": "Tied dice: roll again",
    "release": "{who} stops waiting",
    "arrive": "{who} closed on {target}",
    "advance": "{who} advanced {number} ft",
    "set": "{who} set a weapon",
    "switch": "{who} switched weapons",
    "bleed": "{who} bleeds, to {number}",
    "bound": "{who}: wounds bound",
    "disbelieve": "{who} saw through an illusion, and has {number} hp back",
    "unfinished": "{who} broke off a spell, and keeps it",
    "works-later": "{who}’s potion takes effect after the fight",
    "award": "{who}: {number} experience",
    "end": "The fight is over",
    "insert": "The DM gives {who} an action now",
    "remove": "Removed {name} ×{number}",
    "engage": "{who} is engaged with {target}",
    "disengage": "{who} is no longer engaged with {target}",
    "believe": "{who} rolled {number}, and still believes",
    "regenerate": "{who} regenerates {number}",
    "subdual": "Subduing {who}: {number}",
    "nerve": "{target}: {name}",
}
FATES = {"bleeding": "unconscious and bleeding", "dead": "dead", "slain": "slain", "down": "down"}
TONES = {
    "down": "grave",
    "spoiled": "grave",
    "spell": "magic",
    "begin": "magic",
    "round": "round",
    "end": "round",
}
UNLOGGED = ("declare", "close")
DM_ONLY = ("amend", "pin", "morale", "reroll")
OWN_ONLY = (
    "hp",
    "skipped",
    "retime",
    "insert",
    "release",
    "unfinished",
    "works-later",
)  # public for characters


def tell(rules: Ruleset, fight: Fight, events: list[Event], author: str) -> Told:
    whole = tuple(_Narrator(rules, fight, author, public=False).lines(events))
    public = (
        () if fight.phase == "ready" else tuple(_Narrator(rules, fight, author, public=True).lines(events))
    )
    return Told(whole, public, _summary(fight, events, whole)[:SUMMARY_LENGTH])


def _summary(fight: Fight, events: list[Event], lines: tuple[Line, ...]) -> str:
    kinds = [event.what for event in events]
    if "close" in kinds:
        return "the roll for initiative"
    if "round" in kinds:
        return "the start of " + next(line.text[0].lower() for line in lines if line.tone == "round")
    if "declare" in kinds:
        return f"{fight.combatants[events[0].who].label}’s declaration"
    telling = [line for line in lines if line.tone in ("hit", "miss")] or lines
    return telling[0].text[0] + ("…" if len(telling) > 1 else "") if telling else "the last step"


class _Narrator:
    def __init__(self, rules: Ruleset, fight: Fight, author: str, *, public: bool) -> None:
        self.rules, self.fight, self.author, self.public = rules, fight, author, public
        self.teller = Teller(fight, public=public)

    def lines(self, events: list[Event]) -> Iterator[Line]:
        shown = [event for event in events if event.what not in UNLOGGED and self._may_tell(event)]
        for _, run in groupby(shown, self._sameness):
            together = list(run)
            event = together[0]
            text = both_ways(lambda label: self._text(together, label == "standard"))  # noqa: B023 - called at once
            if not text[0]:
                continue
            missed = event.what == "attack" and not any(hit.landed for hit in event.hits)
            tone = (
                "miss"
                if missed
                else "hit"
                if event.what in ("attack", "damage")
                else TONES.get(event.what, "")
            )
            unseen = self.public and self.teller.hidden(event.who)
            at = UNSAID if unseen else when(self.rules, event.time)
            yield Line(text, tone, at, UNSAID if unseen else self._why(event), self.teller.working(event))

    def _sameness(self, event: Event) -> object:
        if event.what in ("die", "surprise-die"):
            return event.what
        if event.what in PLAIN or event.what == "down":
            return event.what, event.name, event.number, event.targets
        return id(event)

    def _may_tell(self, event: Event) -> bool:
        if (event.what, event.deed) == ("arrive", "charge"):
            return False  # the blow says it
        if not self.public:
            return True
        if event.secret or event.what in DM_ONLY:
            return False
        if event.what in ("die", "surprise-die"):
            return self._roller_is_public(event.name)
        if self.teller.hidden(event.who) and event.what != "vanish":
            return any(not self.teller.hidden(hit.target) and hit.landed for hit in event.hits)
        if event.what in ("afflict", "relieve") and not self.teller.own(event.who):
            return event.name in self.teller.VISIBLE_CONDITIONS
        return event.what not in OWN_ONLY or self.teller.own(event.who)

    def _roller_is_public(self, roller: str) -> bool:
        if roller.startswith(initiative.SIDE):
            return roller.removeprefix(initiative.SIDE) in initiative.sides(self.fight)
        return self.teller.own(roller)

    def _why(self, event: Event) -> Said:
        why = event.why
        if self.public:
            withheld = event.what == "begin" and not self.teller.own(event.who)
            why = () if withheld else sight.public_reasons(self.fight, event.who, why)
        return both_ways(lambda label: reasons.word(why, self.teller.name, label))

    def _text(self, events: list[Event], standard: bool) -> str:
        event, teller = events[0], self.teller
        who = phrases.names([it.who for it in events if it.who], teller.name)
        own = not self.public or teller.own(event.who)
        until = self._until(event, standard)
        if event.what in PLAIN:
            target = phrases.names(
                [it for it in event.targets if not (self.public and teller.hidden(it))], teller.name
            )
            if event.what == "nerve" and not target:
                return ""
            return PLAIN[event.what].format(who=who, name=event.name, number=event.number, target=target)
        match event.what:
            case "round":
                return f"Surprise, segment {event.number}" if event.number else f"Round {event.round}"
            case "die" | "surprise-die":
                rolls = (
                    f"{self._roller(it.name)} {it.number}{' (real)' * (it.dice == 'real')}" for it in events
                )
                return f"{'Initiative' if event.what == 'die' else 'Surprise'}: {', '.join(rolls)}"
            case "reroll":
                return f"The DM has {self._roller(event.name)} roll again"
            case "begin":
                return (
                    f"{who} starts {event.name or 'a spell'}{until and ', due ' + until}"
                    if own
                    else f"{who} starts to chant"
                )
            case "drink":
                return (
                    f"{who} drinks {event.name or 'a potion'}, which works {until}"
                    if own
                    else f"{who} drinks something"
                )
            case "spoiled":
                spell = (own and event.name) or "spell"
                return f"{who}’s {spell} is spoiled{', but kept' * bool(event.kept and own)}"
            case "move":
                return (
                    f"{who} {phrases.going(event.deed)}{f' {abs(event.number)} ft' if event.number else ''}"
                )
            case "down":
                return f"{who}: {FATES[event.name] if own else 'down'}"
            case "skipped":
                return f"{who} {'has no target' if event.why else 'does nothing more'}" if event.who else ""
            case "hp":
                return (
                    f"{self.author} sets {who} to {'untracked' if event.number is None else event.number} hp"
                )
            case "amend":
                return f"{self.author} changes {who}: {event.name}"
            case "retime":
                return f"The DM moves {who or 'an event'}{until and ' to ' + until.removeprefix('on ')}"
            case "pin":
                return f"Pinned for {until.removeprefix('on ')}: {event.name}"
            case "distance":
                return f"{who or 'The sides'}: {event.number} ft{' from the foe' if who else ' apart'}"
            case "morale":
                roll = "waved away" if event.number is None else f"{event.number} {event.modifier:+d}"
                return f"Morale of the {event.name}: {roll}"
        return teller.outcome(event)

    def _until(self, event: Event, standard: bool) -> str:
        if event.until is None:
            return ""
        segment = when(self.rules, event.until)[standard]
        later = (
            f"round {event.until.round}" if event.until.round != event.round and event.until.round > 0 else ""
        )
        if not segment:
            return later and f"in {later}"
        return f"on {segment}{later and ' of ' + later}"

    def _roller(self, roller: str) -> str:
        if roller.startswith(initiative.SIDE):
            return roller.removeprefix(initiative.SIDE)
        members = [c for c in self.fight.combatants.values() if initiative.roller_of(self.rules, c) == roller]
        return sight.group_name(members) if members else ""
