"""Choosing a game, and rules in an address."""

import re

from playwright.sync_api import expect

from upcard.game.rules import KINDS


def test_the_edge_follows_the_rules_and_a_mistake_stays_beside_its_field(open_page):
    page = open_page(allow=["422"])
    page.click(".toolbar .game")
    edge, pays = page.locator(".picker-edge"), page.locator("[name=blackjack_pays]")
    expect(edge).to_have_text("House edge 0.403%")
    assert page.locator(".rule-group > .fields > *").count() == len(KINDS)

    page.click("[data-group=dealer] summary")
    pays.fill("lots")
    expect(pays).to_have_accessible_description(re.compile("odds such as 3:2"))
    page.get_by_role("button", name="Play these rules").click()
    expect(pays).to_have_value("lots")

    pays.fill("6 to 5")
    expect(edge).to_have_text("House edge 1.763%1.360% worse for the player")
    page.click("[data-group=side-bets] summary")
    page.fill("[name='perfect-pairs.suited']", "30")
    page.get_by_role("button", name="Play these rules").click()
    expect(page.locator(".print")).to_contain_text("Blackjack pays 6 to 5")
    expect(page.locator(".side-bet").first).to_contain_text("same suit 30×")

    # The lab's link holds these rules, and another visitor's table takes them from it.
    query = page.get_by_role("link", name="Lab").evaluate("link => link.search")
    other = open_page(f"/{query}")
    expect(other.locator(".print")).to_contain_text("Blackjack pays 6 to 5")
    expect(other.locator(".side-pays")).to_have_text(page.locator(".side-pays").all_text_contents())
