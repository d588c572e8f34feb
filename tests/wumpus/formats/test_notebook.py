from xml.etree import ElementTree

from wumpus import Cave, play

SVG = "{http://www.w3.org/2000/svg}"


def page(thing):
    return ElementTree.XML(f"<div>{thing._repr_html_()}</div>")


def test_a_picture_puts_each_thing_and_sign_at_its_coordinates():
    cave = Cave(3, 2, pits=[(3, 1)], gold=[(2, 2)], stacks={"gold": {(2, 2): 4}})
    texts = [(text.text, int(text.get("x")), int(text.get("y"))) for text in page(cave).iter(f"{SVG}text")]
    across, up = [x for _, x, _ in texts[-5:-2]], {int(word): y for word, _, y in texts[-2:]}
    found = {(word, across.index(x) + 1, min(up, key=lambda n: abs(up[n] - y))) for word, x, y in texts[:-5]}
    assert found == {("Start", 1, 1), ("Pit", 3, 1), ("Gold ×4", 2, 2), ("breeze", 2, 1), ("breeze", 3, 2)}
    assert up[1] > up[2]


def test_a_huge_cave_is_drawn_around_its_start():
    html = Cave(1000, 1000, (500, 1000), pits=[(1, 1)])._repr_html_()
    assert "Start" in html and "Pit" not in html and "1000x1000" in html and len(html) < 200_000


def test_the_reason_of_an_agent_stays_text():
    class Agent:
        reason = "<script>$1 & $2</script>"

        def __init__(self, briefing):
            pass

        def act(self, percept):
            return "climb"

    assert Agent.reason in "".join(page(play(Cave(2, 2), Agent)).itertext())
