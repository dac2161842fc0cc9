"""What a push does to a page, with regions made up for the purpose and handed to its script."""

from random import Random

import pytest
from playwright.sync_api import expect


@pytest.fixture
def push(dm):
    def send(html):
        dm.evaluate("html => show({party: [html]}, {})", html)

    return send


def form(form_id, hp, targets):
    options = "".join(f"<option>{target}</option>" for target in targets)
    return (
        f'<form id="{form_id}"><input id="typed" name="typed" value="{hp}">'
        f'<input id="hp" name="hp" value="{hp}">'
        f'<select id="target" name="target">{options}</select></form>'
    )


def test_touched_fields_hold_and_untouched_fields_follow_the_server(dm, push):
    push(form("round-1", 9, ["orc A", "orc B", "orc C"]))
    dm.fill("#typed", "4")
    dm.select_option("#target", "orc B")
    dm.focus("#hp")
    push(form("round-1", 7, ["orc B", "orc C", "orc A"]))
    assert [dm.input_value(field) for field in ("#typed", "#hp", "#target")] == ["4", "7", "orc B"]
    push(form("round-1", 7, ["orc C", "orc A"]))
    assert dm.input_value("#target") == ""


def test_a_form_with_a_new_id_starts_afresh(dm, push):
    push(form("round-1", 9, ["orc A", "orc B"]))
    dm.fill("#typed", "4")
    dm.select_option("#target", "orc B")
    push(form("round-2", 9, ["orc A", "orc B"]))
    assert [dm.input_value(field) for field in ("#typed", "#target")] == ["9", "orc A"]


def test_a_region_without_controls_is_mended_to_just_what_was_sent(dm, push):
    rng = Random(1)

    def markup(depth):
        tags = [
            (rng.choice("bis"), rng.choice(["", ' class="now"', ' id="x"'])) for _ in range(rng.randrange(4))
        ]
        parts = (f"<{tag}{rest}>{markup(depth - 1)}</{tag}>" for tag, rest in tags * bool(depth))
        return "".join(part + rng.choice(["", "orc", "\n"]) for part in parts)

    party = dm.locator("#party")
    party.evaluate("it => it.dataset.inert = ''")
    for html in (markup(3) for _ in range(40)):
        push(html)
        assert party.inner_html() == html


def test_a_key_clicks_its_button_once_and_never_while_typing(dm, push):
    push('<input id="words"><button data-key=" ">Next</button>')
    dm.evaluate("clicks = 0; addEventListener('click', () => clicks++)")
    dm.press("#words", " ")
    dm.locator("#words").blur()
    for _ in range(3):
        dm.keyboard.down(" ")
    assert dm.evaluate("clicks") == 1


def test_a_new_call_vibrates_once(dm, push):
    dm.click("h1")
    dm.evaluate("buzzes = 0; navigator.vibrate = () => buzzes++; 0")
    for html in ('<p data-buzz="a">1</p>', '<p data-buzz="a">2</p>', '<p data-buzz="b">3</p>'):
        push(html)
    assert dm.evaluate("buzzes") == 2


def test_a_silent_socket_is_given_up_and_replaced(dm):
    with dm.expect_websocket():
        dm.evaluate("socket.send = () => {}; 0")
    expect(dm.locator("body[data-live]")).to_be_attached()
