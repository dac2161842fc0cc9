"""The lab's odds: each spell under each ruleset, and a chart of the same against casting time."""

from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.ruleset import Ruleset
from combat.lab import odds
from combat.lab.reading import folded
from combat.lab.scenario import Scenario, ScenarioError, WrittenDeclaration

CASTING_TIMES = range(1, 11)
WORK_PER_PAGE = 150_000
LEFT, STEP, TOP, HEIGHT = 50, 40, 12, 180
TIME_AXIS = {n: LEFT + STEP * (n - 1) for n in CASTING_TIMES}
CHANCE_AXIS = {n: TOP + HEIGHT * (100 - n) // 100 for n in range(0, 101, 25)}
STYLES = 6  # of line, in rules.css


class Curve(NamedTuple):
    rules: Ruleset
    style: int
    chance: float
    points: list[tuple[int, int, float, float]]  # casting time, x, y, chance; none if too costly


class Spell(NamedTuple):
    caster: str
    name: str
    attackers: list[str]
    casting_time: int
    x: int | None
    curves: list[Curve]


class Chances(NamedTuple):
    spells: list[Spell]
    cut_short: bool
    times: dict[int, int] = TIME_AXIS
    levels: dict[int, int] = CHANCE_AXIS


def of(scenario: Scenario, rulesets: list[Ruleset]) -> Chances:
    """The rulesets must be ones that can play it. The figures come first, then charts while work is left."""
    budget, spells = odds.Budget(WORK_PER_PAGE), list[Spell]()
    if not scenario.round or not rulesets:
        return Chances([], False)
    try:
        figures = [odds.safe(scenario, rules, budget) for rules in rulesets]
        fight = odds.declared(scenario, rulesets[0])
        for caster in figures[0]:
            spell = fight.round.declarations[caster]
            curves = [
                Curve(rules, n % STYLES, safe[caster], [])
                for n, (rules, safe) in enumerate(zip(rulesets, figures, strict=True))
                if caster in safe
            ]
            x = TIME_AXIS.get(spell.segments)
            spells.append(
                Spell(caster, spell.name, odds.attackers_of(fight, caster), spell.segments, x, curves)
            )
        for charted in (it for it in spells if it.attackers):
            for curve in charted.curves:
                curve.points.extend(
                    [_point(scenario, charted.caster, curve.rules, n, budget) for n in CASTING_TIMES]
                )
    except ScenarioError:
        return Chances(spells, True)
    return Chances(spells, False)


def _point(
    scenario: Scenario, caster: str, rules: Ruleset, time: int, budget: odds.Budget
) -> tuple[int, int, float, float]:
    def timed(entry: WrittenDeclaration) -> WrittenDeclaration:
        return replace(entry, time=time) if folded(entry.who) == folded(caster) else entry

    first = replace(scenario.round[0], declare=tuple(map(timed, scenario.round[0].declare)))
    chance = odds.safe(replace(scenario, round=(first,)), rules, budget, only=caster)[caster]
    return time, TIME_AXIS[time], round(TOP + HEIGHT * (1 - chance), 1), chance
