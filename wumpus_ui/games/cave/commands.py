"""The commands `file`, `random` and `replay`: one game of Wumpus World."""

from argparse import Namespace
from functools import partial

from planners.harness.recording import Envelope
from wumpus import Cave, load_cave, random_cave, save_cave, solvable_cave
from wumpus.formats.files import find_cave
from wumpus.recording import Setting, read_replay
from wumpus.rules import RULES
from wumpus_ui.common.messages import warn
from wumpus_ui.games.cave.playthrough import CavePlaythrough
from wumpus_ui.play.agents import HUMAN, agent_file, choose_seed
from wumpus_ui.play.show import check_views, show


def play_file(arguments: Namespace) -> None:
    cave = load_cave(arguments.map, arguments.start)
    check_views(arguments, inputs=[find_cave(arguments.map), agent_file(arguments.agent)])
    # A built-in agent in a given cave leaves nothing to chance.
    seed = choose_seed(arguments.seed) if agent_file(arguments.agent) else arguments.seed
    warn_and_show(start(cave, arguments.map, seed, arguments), arguments)


def play_random(arguments: Namespace) -> None:
    row, column, size = arguments.row, arguments.column, arguments.size
    if max(row, column) >= size:
        raise ValueError(f"row {row}, column {column} is outside a {size}x{size} cave. Give 0 to {size - 1}.")
    check_views(arguments, inputs=[agent_file(arguments.agent)], also=arguments.save)
    seed = choose_seed(arguments.seed)
    room = arguments.start or (column + 1, size - row)
    generate = partial(solvable_cave, rules=RULES[arguments.rules]) if arguments.solvable else random_cave
    cave = generate(arguments.pits, arguments.wumpuses, arguments.gold, size=size, start=room, seed=seed)
    game = start(cave, "random", seed, arguments)  # first, so that a mistyped SPEC replaces no file
    if arguments.save:
        save_cave(cave, arguments.save)
    warn_and_show(game, arguments)


def replay(envelope: Envelope, arguments: Namespace) -> None:
    run = read_replay(envelope)
    warn_and_show(CavePlaythrough(run, run.setting), arguments)


def start(cave: Cave, title: str, seed: int | None, arguments: Namespace) -> CavePlaythrough:
    if arguments.agent == HUMAN and not arguments.gui:
        raise ValueError("a person plays in the browser. Add --gui.")
    setting = Setting(title, arguments.agent, arguments.engine, seed, arguments.tell_counts)
    return CavePlaythrough.start(cave, RULES[arguments.rules], setting)


def warn_and_show(game: CavePlaythrough, arguments: Namespace) -> None:
    for warning in (*game.run.world.cave.notes, *game.run.warnings):
        warn(warning)
    if arguments.gui:
        from wumpus_ui.games.cave.session import CaveSession

        show(game, arguments, CaveSession)
    else:
        show(game, arguments)
