from playwright.sync_api import expect

from tests.browser.steps import PHONE, button, caption, overflow, panel, press

# With this seed player 1 starts, and factory 2 holds one tile each of blue, yellow, red and white.
BY_HAND = "azul", "play", "human", "greedy", "--seed", "4"
FOUR = "azul", "play", "greedy", "random", "greedy", "greedy", "--seed", "1"


def prompt(page):
    return page.get_by_role("status", name="Your move")


def is_cropped(page):
    return page.locator(".stage").evaluate("stage => stage.scrollHeight > stage.clientHeight")


def test_a_game_of_four_fits_a_projector_and_names_its_winner(visit, either):
    page = visit(either(*FOUR), color_scheme="dark")
    expect(page.locator(".factory .tile")).to_have_count(36)
    press(page, "End")
    expect(caption(page)).to_contain_text("Game over: player")
    scores = [int(score) for score in page.locator(".mat strong").all_inner_texts()]
    expect(panel(page, f"Player {scores.index(max(scores)) + 1}")).to_contain_text("Winner")
    assert overflow(page) == (0, 0) and not is_cropped(page)


def test_a_person_taps_tiles_and_a_line_on_a_phone(visit, serve):
    page = visit(serve(*BY_HAND), **PHONE)
    button(page, "1 red from factory 2").tap()
    expect(button(page, "Floor: empty")).to_be_in_viewport()
    button(page, "Line 3: empty").tap()
    expect(panel(page, "Player 1").get_by_role("img", name="Line 3: 1 red")).to_be_visible()
    expect(panel(page, "Player 2")).to_contain_text("Took")
    assert overflow(page)[0] == 0


def test_a_person_types_a_move_and_is_told_why_one_is_illegal(visit, serve):
    page = visit(serve("azul", "play", "human", "human", "--seed", "4"))
    press(page, "2", "k")
    expect(prompt(page)).to_contain_text("Factory 2 has no black")
    press(page, "r", "1")
    expect(prompt(page)).to_contain_text("Player 2: Pick a colour")
    press(page, "c", "y", "f")
    expect(page.get_by_role("img", name="Floor: the marker, yellow")).to_be_visible()
    press(page, "c", "b", "1")
    expect(prompt(page)).to_contain_text("Line 1 is full")
    press(page, "Escape")
    expect(prompt(page)).to_contain_text("Player 1: Pick a colour")
    press(page, "Home")
    expect(page.locator(".take")).to_have_count(0)


def test_the_arrows_and_enter_are_enough_for_move_after_move(visit, serve):
    page = visit(serve(*BY_HAND))
    press(page, "ArrowRight", "Enter", "ArrowDown", "Enter")
    expect(panel(page, "Player 1")).to_contain_text("from factory 1 to line 2")
    expect(page.locator(".take:focus")).to_be_visible()  # the other player has replied
    press(page, "Enter", "ArrowUp", "Enter")
    expect(panel(page, "Player 1")).to_contain_text("to the floor")
    assert not is_cropped(page)


def test_a_move_shows_while_the_computer_thinks(visit, serve):
    page, replies = visit(serve(*BY_HAND)), []
    page.route("**/api/advance", lambda route: replies.append(route))
    press(page, "2", "r", "3")
    expect(panel(page, "Player 1").get_by_role("img", name="Line 3: 1 red")).to_be_visible()
    expect(prompt(page)).to_contain_text("thinking")
    expect(panel(page, "Player 2")).not_to_contain_text("Took")
    page.unroute("**/api/advance")  # which lets the reply through
    expect(prompt(page)).to_contain_text("Pick a colour")


def test_the_scoring_of_a_round_adds_up_and_waits_for_the_person(visit, serve):
    page = visit(serve(*BY_HAND))
    page.get_by_label("Speed").select_option("1000")
    while not panel(page, "Scoring").count():
        page.locator(".take").first.click()
        page.locator(".open").first.click()
        expect(page.locator(".take:focus, .reckoning")).to_be_visible()
    sums = page.locator(".reckoning ul").all()
    items = [[int(text.replace("−", "-")) for text in each.locator("b").all_inner_texts()] for each in sums]
    assert list(map(sum, items)) == list(map(int, page.locator(".mat strong").all_inner_texts()))
    expect(panel(page, "Scoring")).to_contain_text("in row 1: alone+1")
    expect(button(page, "Next round")).to_be_focused()
    press(page, "Enter")
    expect(prompt(page)).to_contain_text("Pick a colour")
    expect(page.locator(".middle")).to_contain_text("Round2")


def test_the_page_gives_the_end_the_bonuses_and_the_marker(visit, write_page):
    page = visit(write_page(*FOUR))
    rules = panel(page, "Rules")
    expect(rules).to_be_in_viewport(ratio=1)
    expect(rules.get_by_role("listitem")).to_contain_text(
        [
            "completes a row of their wall",
            "+2 for each complete row, +7 for each complete column, +10 for all five",
            "starts the next round",
        ]
    )
    press(page, "End")
    expect(panel(page, "Scoring")).to_contain_text("bonus: 1 complete row+2")
