import gzip
import json

import pytest

from planners.azul import Azul
from planners.azul.board import MARKER, completed, wall_rows
from planners.azul.state import take
from planners.azul.table import CENTRE


@pytest.fixture(scope="module")
def traces(reference):
    with gzip.open(reference / "azul" / "traces.jsonl.gz", "rt") as lines:
        found = list(map(json.loads, lines))
    assert found
    return found


def described(state):
    boards = [
        {
            "score": board.score,
            "lines": list(board.lines),
            "wall": wall_rows(board.wall),
            "floor": len(board.floor),
            "floor_tiles": board.floor.replace(MARKER, ""),
        }
        for board in state.boards
    ]
    table = {"factories": list(state.factories), "centre": state.centre, "marker": state.marker}
    return table | {"bag": list(state.bag), "lid": list(state.lid), "boards": boards}


def replay_move(game, state, move):
    assert game.movers(state) == (move["player"],)
    actions, action = game.actions(state, move["player"]), tuple(move["move"])
    assert len(actions) == len(set(actions)) == move["legal"]
    merged = {(source == CENTRE or state.factories[source], *rest) for source, *rest in actions}
    assert len(merged) == move["legal_merged"]
    assert action in actions
    assert described(take(state, action)) == move["state"]
    return game.result(state, [action])


def test_every_game_replays_exactly(traces):
    for trace in traces:
        game = Azul(trace["players"])
        state = game.result(game.start(), [(trace["first"],)])
        state = state._replace(
            bag=tuple(n - lost for n, lost in zip(state.bag, trace["removed"], strict=True))
        )
        for played in trace["rounds"]:
            assert game.allows(state, tuple(played["deal"]))
            state = game.result(state, [tuple(played["deal"])])
            assert [list(state.bag), list(state.lid)] == [played["bag"], played["lid"]]
            for move in played["moves"]:
                state = replay_move(game, state, move)
            assert described(state) == played["scored"]
            assert state.first == played["next_first"]
        assert not game.movers(state)
        assert [completed(board.wall) for board in state.boards] == trace["bonus"]
        assert game.scores(state) == trace["final"]
        ranks = [(total, rows) for total, (rows, _, _) in zip(trace["final"], trace["bonus"], strict=True)]
        assert [ranks[winner] for winner in game.winners(state)] == [max(ranks)] * ranks.count(max(ranks))
