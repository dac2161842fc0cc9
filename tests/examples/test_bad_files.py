"""A file that cannot be played gives one error, which names the key and the cause."""

import pytest

from combat.lab import runner, scenario

CAST = '[[combatant]]\nname = "Ann"\nside = "party"\n[[combatant]]\nname = "Orc"\nside = "monsters"\n'
BLOW = 'action = "melee", target = "Orc"'


def round_of(deed=BLOW, dice="Ann = 1"):
    return f'{CAST}[[round]]\ninitiative = {{ {dice} }}\ndeclare = [{{ who = "Ann", {deed} }}]'


BAD = [
    ("", "missing key `combatant`"),
    (CAST + 'hp = "ten"', "combatant 2, hp: expected a whole number, got text in quotes"),
    (CAST + "hits = 3", "combatant 2: unknown key `hits`"),
    (CAST + 'routines = "3/0"', 'combatant 2, routines: write it as "1", "3/2"'),
    (CAST + 'weapon = "lightsabre"', "combatant 2, weapon: no weapon is known as 'lightsabre'"),
    (CAST + CAST, "combatant 3, name: there are two called 'Ann'"),
    ('ruleset = "2e"\n' + CAST, "ruleset: there is no preset called '2e'"),
    ("surprise = { party = 9 }\n" + CAST, "surprise: A surprise die shows 1 to 6, not 9"),
    (round_of(dice=""), "round 1, initiative: it needs a die for Ann"),
    (round_of(dice="Ann = 11"), "round 1, initiative, Ann: a d10 has no 11"),
    (round_of(dice='Ann = "x"'), "round 1, initiative: expected a whole number or a list, got text"),
    (round_of(dice="Elf = 1"), "round 1, initiative: no side, band or combatant is called 'elf'"),
    ('ruleset = "cyclic"\n' + round_of(dice="party = 2, monsters = 2"), "round 1, initiative: the dice tied"),
    (round_of('action = "dance"'), "round 1, declare 1, action: 'dance' is not one of melee"),
    (
        round_of('action = "melee", target = "Elf"'),
        "round 1, declare 1, target: no combatant is called 'Elf'",
    ),
    (round_of(BLOW + ", damage = [-1]"), "round 1, declare 1, damage 1: expected a whole number >= 0"),
    (round_of('action = "cast"'), "round 1, declare 1, time: Give the spell's casting time"),
    (round_of('action = "potion"'), "round 1, declare 1, delay: it needs a roll from 2 to 5"),
    (CAST + "hp = " + "9" * 5000, "the file has a number of 100 digits"),
    ("title = " + "[" * 5000 + "]" * 5000, "the file nests its lists or tables too deeply"),
    ("a." * 90_000 + "a = 1", "a line has more than 200 dots"),
    (" " * (scenario.MAX_BYTES + 1), "the file is larger than"),
    ("title = “Orcs”", "not valid TOML: Invalid value (at line 1, column 9); TOML needs straight quotes"),
]


def error_of(data):
    with pytest.raises(scenario.ScenarioError) as raised:
        runner.run(scenario.load(data))
    return str(raised.value)


@pytest.mark.parametrize(("text", "start"), BAD, ids=[start for _, start in BAD])
def test_a_bad_file_is_refused_in_plain_words(text, start):
    assert error_of(text.encode()).startswith(start)


def test_utf_16_is_refused_with_the_cure():
    assert "save it as UTF-8" in error_of(CAST.encode("utf-16"))


def test_a_folder_is_not_a_file(tmp_path):
    with pytest.raises(scenario.ScenarioError, match="cannot read"):
        scenario.read_file(tmp_path)


def test_letter_case_stray_spaces_and_windows_line_ends_do_not_matter():
    typed = 'ruleset = " Gygax"\n' + round_of('action = "Melee ", target = " ORC", damage = 3', "Party = 1")
    played = runner.run(scenario.load(typed.replace("\n", "\r\n").encode("utf-8-sig")))
    assert played.rounds[0].fight.combatants["Orc"].hp == 17
