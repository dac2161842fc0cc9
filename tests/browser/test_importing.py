from playwright.sync_api import expect

PARTY = "Name;Class;Level;HP;AC;Weapons\nAldith;Fighter;4;30;3;long sword\nZoë;Thief;5;18;7;dagger, sling\n"
ROOM = """7. FLOODED CRYPT. Reeds choke the ﬂoor. Among them hide three bog
newts (AC 8; MV 6”//12”; HD 1+1; hp 7, 5,
4; #AT 2; D 1–3/1–6; SA slime). Their keeper, an ogre (hp 21; MV varies), dozes on a tomb."""


def choose(page, file, text):
    file.write_text(text, encoding="cp1252")
    page.get_by_label("CSV, TSV or xlsx").set_input_files(file)


def import_party(dm, tmp_path):
    dm.get_by_role("link", name="Spreadsheets").click()
    choose(dm, tmp_path / "party.csv", PARTY)
    dm.get_by_role("button", name="Import 2 rows").click()
    expect(dm.locator("#party")).to_contain_text("Zoë")


def open_console(dm):
    dm.locator("form[hx-post$='fights/new/'] button").click()
    expect(dm.locator("body.console[data-live]")).to_be_attached()


def test_a_spreadsheet_with_an_error_offers_no_import_until_it_is_mended(dm, tmp_path):
    dm.get_by_role("link", name="Spreadsheets").click()
    choose(dm, tmp_path / "party.csv", PARTY.replace("18", "lots"))
    expect(dm.locator("#from-file")).to_contain_text("Row 3, column D (HP)")
    expect(dm.get_by_role("button", name="Import")).to_have_count(0)
    choose(dm, tmp_path / "party.csv", PARTY)
    expect(dm.get_by_role("button", name="Import 2 rows")).to_be_visible()


def test_a_pasted_room_reaches_round_one_in_four_inputs(dm, tmp_path):
    import_party(dm, tmp_path)
    open_console(dm)

    dm.get_by_label("Paste a room").click()
    dm.keyboard.insert_text(ROOM)
    expect(dm.locator("#paste-preview")).to_contain_text("Unread, kept as a note MV varies")
    dm.get_by_role("button", name="Add to the fight").click()
    expect(dm.locator("#roster")).to_contain_text("Bog newt")
    expect(dm.get_by_label("Paste a room")).to_be_empty()
    dm.keyboard.press("Space")

    expect(dm.locator("#roster")).to_contain_text("Aldith")
    expect(dm.locator("#bar")).to_contain_text("Round 1")


def test_the_preview_can_be_corrected(dm):
    open_console(dm)
    dm.get_by_label("Paste a room").fill(ROOM)
    newts = dm.get_by_role("group", name="bog newts")
    newts.get_by_label("Hit dice").fill("many")
    dm.get_by_role("group", name="ogre").get_by_label("Add this band").uncheck()
    dm.get_by_role("button", name="Add to the fight").click()
    expect(newts).to_contain_text("is not hit dice")
    newts.get_by_label("Hit dice").fill("2")
    newts.get_by_label("Band, as players").fill("3 mud imps")
    dm.get_by_role("button", name="Add to the fight").click()
    expect(dm.locator("#roster")).to_contain_text("Mud imp")
    expect(dm.locator("#roster")).not_to_contain_text("Ogre")
