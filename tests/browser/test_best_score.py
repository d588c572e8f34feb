"""The page says what a score means, but only once that can give nothing away."""

from playwright.sync_api import expect

from tests.browser.steps import BY_HAND, expect_step, overflow, panel, press


def test_the_best_score_is_neither_shown_nor_sent_until_the_game_is_over(visit, serve):
    page, replies = visit(serve(*BY_HAND)), []
    page.on("response", lambda reply: replies.append(reply))
    page.reload()
    expect_step(page, 0)
    press(page, "ArrowUp")
    expect_step(page, 1)
    expect(panel(page, "Score")).not_to_contain_text("best score")
    data = [reply.text() for reply in replies if "json" in reply.headers.get("content-type", "")]
    assert data
    assert not any("best_score" in text or "best score" in text for text in [page.content(), *data])

    press(page, "c")
    expect(panel(page, "Score")).to_contain_text("Leaving at once scores -1.")
    # 1000, less 3 steps, a turn and a grab on the way in, and 3 steps, 3 turns and a climb on the way out
    expect(panel(page, "Score")).to_contain_text("the best score is 988: taking 1 gold and climbing out.")
    assert overflow(page) == (0, 0)
