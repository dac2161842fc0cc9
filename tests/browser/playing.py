"""Taps and keys that several browser tests share."""

from playwright.sync_api import expect


def live(page):
    expect(page.locator("body[data-live]")).to_be_attached()
    return page


def now(dm):
    return dm.locator("#now")


def press(dm, key=" "):
    """Presses a key, and waits for the console to move on."""
    before = now(dm).inner_html()
    dm.keyboard.press(key)
    dm.wait_for_function("html => document.getElementById('now').innerHTML !== html", arg=before)


def new_encounter(dm):
    dm.get_by_role("button", name="New encounter").click()
    expect(dm.locator("#ready")).to_be_visible()
    return live(dm)


def add_monsters(dm, text, **figures):
    dm.locator("#reinforce").evaluate("details => details.open = true")
    form, count = dm.locator("#add-monsters"), dm.locator("#roster li").count()
    form.locator("[name=name]").fill(text)
    form.locator("details").evaluate("(details, open) => details.open = open", bool(figures))
    for name, value in figures.items():
        field = form.locator(f"[name={name}]")
        field.check() if value is True else field.fill(value)
    form.get_by_role("button", name="Add them").click()
    expect(dm.locator("#roster li")).not_to_have_count(count)
    expect(form.locator("[name=name]")).to_have_value("")


def pick(phone, who, deed, target=None):
    plan = phone.locator(".planning").filter(has=phone.locator("legend", has_text=who))
    option = plan.locator(f'input[value="{deed}"]')
    if not option.is_visible():
        plan.locator("summary").click()
    option.check()
    if target:
        plan.locator(".aim").get_by_label(target, exact=True).check()
    return plan


def hp(dm, name):
    return dm.locator("#roster li").filter(has=dm.get_by_text(name, exact=True)).locator("[name=hp]")
