"""A phone that sleeps and a disk that fills, as the page shows them."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import ASKED, cards, play, sit_down
from tests.browser.test_table import SIXTEEN_AGAINST_QUEEN
from tests.web.serving import serving
from upcard.game.rules import Rules
from upcard.storage.database import CannotSave
from upcard.storage.store import Store

LINK = "link"


@pytest.fixture
def site():
    """A server with one empty table, as under --lan. Its turns last a second."""
    with Store() as store:
        store.open_table(Rules(), "host", seed=SIXTEEN_AGAINST_QUEEN, turn_seconds=1, link=LINK)
    with serving() as running:
        yield running


@pytest.fixture
def phone(site, open_page):
    page = open_page("about:blank", size="phone")
    yield page
    page.close()  # before its server stops


def visit(page, site):
    page.route("**/api/edge*", lambda route: route.fulfill(json={"ev": 0}))  # spares the solver
    page.goto(f"http://127.0.0.1:{site.port}/t/{LINK}")


@pytest.mark.parametrize("slept", [True, False])
def test_a_phone_whose_socket_died_in_silence_returns_and_learns_what_it_missed(site, phone, slept):
    sockets = []
    phone.route_web_socket("**/socket", lambda s: sockets.append((s, s.connect_to_server())))
    phone.clock.install()
    visit(phone, site)
    sit_down(phone, "Ada")
    for end in sockets[0]:
        end.on_message(lambda _: None)

    bo = site.visit(LINK, "Bo")
    bo.bet()
    bo.until(lambda: bo.view["rounds"] and not bo.in_play)
    assert not cards(phone, ".felt")
    if slept:
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    else:
        phone.clock.run_for(15_000)  # of silence, after which it pings
    phone.clock.run_for(10_500)
    expect(phone.locator(".telling")).to_contain_text("Time is up for Ada.")
    assert cards(phone, ".hand") == "Kh 6d"
    assert phone.locator(".betting:not([inert])").count() == 1


def test_one_click_deals_and_a_full_disk_is_told_once_until_it_has_room(site, phone, monkeypatch):
    def fail(*_, **__):
        raise CannotSave("disk-full")

    visit(phone, site)
    phone.get_by_role("button", name="Deal now").click()
    phone.wait_for_selector(ASKED)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "apply", fail)
        play(phone, "hit")
        expect(phone.locator(".trouble")).to_contain_text("The disk is full")
        assert phone.get_by_text("The disk is full").count() == 1
    expect(phone.locator(".trouble")).to_be_empty()
    play(phone, "hit")
    assert cards(phone, ".hand") == "Kh 6d 4c"
