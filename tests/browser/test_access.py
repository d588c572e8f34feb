from playwright.sync_api import expect


def test_the_token_lasts_over_links_reloads_and_tabs_and_no_page_can_see_it(visit, serve):
    address = serve("file", "textbook")
    root, token = address.split("?token=")
    page = visit(address)
    page.get_by_role("link", name="Logic").click()
    page.wait_for_url("**/workbench.html*")
    page.reload()
    expect(page.get_by_role("link", name="Cave")).to_be_visible()
    assert token not in page.url + page.content() + page.evaluate("document.cookie + document.referrer")
    tab = page.context.new_page()
    tab.goto(page.url)
    tab.get_by_role("link", name="Cave").click()
    expect(tab.get_by_role("link", name="Logic")).to_be_visible()
    assert page.context.cookies(page.url) and not page.context.cookies(root)
