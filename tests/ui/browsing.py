"""What a person does in a browser's tab."""

import re

import pytest

import cardslap_sim as cs

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)  # the first answer may wait for the compiler


def go(tab, screen):
    tab.locator("nav").get_by_role("link", name=screen).click()
    expect(tab.locator("nav [aria-current]")).to_contain_text(screen)


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def press(tab, name):
    """By keyboard, since two quick clicks in one place would count as a double tap."""
    expect(button(tab, name)).to_be_enabled()
    button(tab, name).press("Enter")


def tick(tab, words):
    tab.locator("label").filter(has=tab.get_by_text(words, exact=True)).click()


def saved(tab):
    expect(tab.locator(".saved")).to_have_text("Saved")
    return cs.load_config("config.yaml").settings


def names(tab):
    return [player["name"] for player in saved(tab)["players"]]


def answer(tab):
    expect(tab.locator(".answer")).to_have_attribute("aria-busy", "false")
    expect(tab.locator(".answer .progress")).to_have_text(re.compile("games$"))
    return tab.locator(".answer")
