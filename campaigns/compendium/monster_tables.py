"""What hit dice give: to-hit, saves and experience. Hit dice are text, as `dice.hit_dice` reads them."""

from collections.abc import Callable

from campaigns.compendium.lookup_tables import LookupTable, from_the_books
from campaigns.dice import hit_dice


def count_hit_dice(hd: str) -> tuple[int, int]:
    """Whole dice and bonus points: "4+1" is (4, 1), "1-1" is (1, -1), and anything less is (0, 0)."""
    dice = hit_dice(hd)
    if dice.most < 8:
        return (1, -1) if dice.most == 7 else (0, 0)
    match dice.groups:
        case ((count, 8), *others) if count > 0 and dice.times == 1:
            return count, dice.bonus + sum(other for other, _ in others)
        case _:  # hit points alone, as a golem has: a die averages 4.5
            return round((dice.least + dice.most) / 9), 0


def equivalent_level(hd: str) -> int:
    """The level of the fighter as whom a monster attacks and saves."""
    count, bonus = count_hit_dice(hd)
    if count == 0 or (count == 1 and bonus < 0):
        return count
    return min(count + (2 if bonus > 0 else 1), 99)


def monster_experience(
    hd: str, special: int = 0, exceptional: int = 0, table: Callable[[str], LookupTable] = from_the_books
) -> tuple[int, int]:
    """The base, with that many special and exceptional abilities, and the points for each hit point."""
    base, per_hp, for_special, for_exceptional = table("monster experience").at(equivalent_level(hd))
    return base + special * for_special + exceptional * for_exceptional, per_hp
