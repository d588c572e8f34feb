"""What a user does to the page, and where they look."""

from playwright.sync_api import expect

# Russell and Norvig's cave: pits in (3,1), (3,3) and (4,4), the Wumpus in (1,3), the gold in (2,3).
TEXTBOOK = ("file", "textbook.txt", "--rules", "textbook")
BY_HAND = (*TEXTBOOK, "--agent", "human")
ORIGINAL = ("file", "original.txt")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def panel(page, name):
    return page.get_by_role("region", name=name, exact=True)


def caption(page):
    return page.get_by_role("status", name="This step")


def room(page, x, y, within=".stage"):
    return page.locator(f'{within} .grid [data-room="{x},{y}"]')


def pictures(tile, name):
    return tile.locator(f'use[href="#{name}"]')


def choose(page, x, y, within=".stage"):
    room(page, x, y, within).click(force=True)  # the agent or the trail may lie over it


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def ask(page, query):
    page.get_by_label("Query").fill(query)
    press(page, "Enter")


def expect_step(page, number):
    expect(page.get_by_label("Timeline")).to_have_value(str(number))


def overflow(page):
    """Measure how far the page reaches beyond the window, to the right and downwards."""
    size = page.evaluate(
        "() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    return size[0] - page.viewport_size["width"], size[1] - page.viewport_size["height"]
