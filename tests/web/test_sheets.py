import pytest

from campaigns.models import Character


@pytest.fixture
def open_sheet(player):
    """Loads the player's sheet, and gives a function that saves that page with some fields changed."""

    def load():
        url = f"{player.home}character/{player.character.id}/"
        form = player.get(url).context["form"]
        fields = [
            field for each in (form, *(row for rows in form.rows.values() for row in rows)) for field in each
        ]
        page = {field.html_name: field.value() for field in fields if field.value() is not None}
        return lambda changes: player.post(f"{url}save/", page | changes)

    return load


def saved():
    return Character.objects.get(name="Falim")


def test_a_player_cannot_open_anothers_sheet(player, other_player):
    url = f"{player.home}character/{other_player.character.id}/"
    assert (player.get(url).status_code, player.post(f"{url}save/").status_code) == (404, 404)


def test_a_stale_sheet_does_not_undo_wounds(open_sheet):
    open_sheet()({"max_hp": 20})
    save = open_sheet()
    Character.objects.update(hp=7)
    save({"ac": 4})
    assert (saved().hp, saved().max_hp, saved().ac) == (7, 20, 4)
    assert str(saved().edits.first()) == "Falim: armour class none → 4"


def test_bare_names_get_their_figures_and_typed_figures_win(open_sheet):
    open_sheet()({"weapons-a-name": "Long Sword +1", "weapons-a-speed": 4, "spells-a-name": "fireball"})
    [sword] = saved().weapons
    assert (sword["plus"], sword["speed"], sword["length"]) == (1, 4, 3.5)
    assert saved().spells == [{"name": "fireball", "time": 3}]


def test_saving_an_untouched_sheet_changes_nothing(open_sheet):
    open_sheet()({"weapons-a-name": "long bow", "items-a-name": "healing", "items-a-kind": "potion"})
    assert open_sheet()({}).status_code == 204
    assert saved().edits.count() == 1


def test_removed_and_blank_rows_are_dropped(open_sheet):
    open_sheet()({"weapons-a-name": "dagger", "weapons-b-name": "spear"})
    open_sheet()(
        {"weapons-0-remove": "on", "spells-a-name": "", "items-a-name": "", "items-a-kind": "device"}
    )
    assert ([weapon["name"] for weapon in saved().weapons], saved().spells, saved().items) == (
        ["spear"],
        [],
        [],
    )


def test_each_mistake_is_named_by_its_field_and_nothing_is_saved(open_sheet):
    reply = open_sheet()(
        {
            "ac": 3,
            "level": "high",
            "weapons-a-name": "club",
            "weapons-a-damage": "lots",
            "spells-a-name": "zap",
        }
    )
    assert set(reply.json()["errors"]) == {"level", "weapons-a-damage", "spells-a-time"}
    assert saved().ac is None
