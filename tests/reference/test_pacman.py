import gzip
import json

import pytest

from planners import alphabeta, expectimax, minimax
from planners.pacman import Pacman, load_layout, parse_layout
from planners.pacman.ghosts import DirectionalGhost
from planners.pacman.state import point_of


def described(game, state):
    return {
        "pos": [list(point_of(place)) for place in (state.pacman, *(ghost.place for ghost in state.ghosts))],
        "dir": [state.direction, *(ghost.direction for ghost in state.ghosts)],
        "scared": [0, *(ghost.scared for ghost in state.ghosts)],
        "score": state.score,
        "food": len(game.food_in(state)),
        "capsules": sorted(map(list, game.capsules_in(state))),
    }


def test_every_classic_game_replays_exactly(reference):
    with gzip.open(reference / "pacman" / "traces" / "classic.jsonl.gz", "rt") as lines:
        traces = list(map(json.loads, lines))
    assert traces
    for trace in traces:
        game = Pacman(parse_layout(trace["layout"]), trace["ghosts"])
        state = game.start()
        assert described(game, state) == trace["initial"], trace["id"]
        for number, move in enumerate(trace["moves"]):
            where, player, before = (trace["id"], number), move["agent"], state
            assert (list(game.movers(state)), list(game.actions(state, player))) == (
                [player],
                move["legal"],
            ), where
            if player:
                chances = [chance for _, chance in DirectionalGhost.chances(game, state, player)]
                assert chances == pytest.approx(move["directional"], abs=1e-6), where
            state = game.result(state, [move["action"]])
            assert described(game, state).items() <= move.items(), where
            assert set(game.food_in(before)) - set(game.food_in(state)) == set(map(tuple, move["eaten"])), (
                where
            )
            assert (not game.movers(state)) == move["over"], where
        assert (state.outcome or "unfinished", state.score) == (trace["result"], trace["final_score"])


def test_every_layout_is_read(reference):
    paths = sorted((reference / "pacman" / "layouts").glob("*/*.lay"))
    assert paths
    for path in paths:
        text = path.read_text()
        assert (load_layout(path).height, len(load_layout(path).capsules)) == (
            len(text.split("\n")) - text.endswith("\n"),
            text.count("o"),
        )


def test_every_root_value_is_found(reference):
    known = json.loads((reference / "pacman" / "known-values.json").read_text())["adversarial"]
    assert known
    for name, entry in known.items():
        game = Pacman(load_layout(reference / "pacman" / "layouts" / "classic" / name), entry["ghosts"])
        for row in entry["depths"]:
            plain, pruned, averaged = (
                s(game, game.start(), 0, row["depth"]) for s in (minimax, alphabeta, expectimax)
            )
            assert plain.values == pruned.values == row["minimax_by_action"], (name, row["depth"])
            assert averaged.values == pytest.approx(row["expectimax_by_action"]), (name, row["depth"])
            assert (plain.value, averaged.value) == pytest.approx((row["minimax"], row["expectimax"]))
            assert plain.calls == row["successors"] >= pruned.calls
