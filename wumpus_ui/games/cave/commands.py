"""The commands `file`, `random` and `replay`: one game of Wumpus World."""

from argparse import Namespace
from functools import partial
from operator import methodcaller
from pathlib import Path

from planners.harness.recording import Envelope
from wumpus import Cave, Rules, draw_cave, load_cave, random_cave, save_cave, solvable_cave
from wumpus.formats.files import find_cave
from wumpus.generate import draw_solvable_cave
from wumpus.recording import Setting, read_replay
from wumpus_ui.common.messages import warn
from wumpus_ui.games.cave.advice import advised, check_start
from wumpus_ui.games.cave.arguments import PLACED
from wumpus_ui.games.cave.numbers import asks_for_numbers, counts_asked, with_pit_chance
from wumpus_ui.games.cave.playthrough import CavePlaythrough, goes_by_chance
from wumpus_ui.games.cave.students import choose_rules
from wumpus_ui.play.agents import HUMAN, choose_seed, files_named
from wumpus_ui.play.show import check_views, show


def play_file(arguments: Namespace) -> None:
    cave, spec = load_cave(arguments.map, arguments.start), arguments.agent
    rules = choose_rules(arguments.rules, [spec], {arguments.map: cave})
    check_views(arguments, inputs=[find_cave(arguments.map), *files_named(spec)], also=[arguments.actions])
    seed = choose_seed(arguments.seed) if goes_by_chance(rules, spec) else arguments.seed
    warn_and_show(start(cave, rules, arguments.map, seed, arguments), arguments, arguments.actions)


def play_random(arguments: Namespace) -> None:
    check_views(arguments, inputs=files_named(arguments.agent), also=[arguments.save, arguments.actions])
    rules, seed = choose_rules(arguments.rules, [arguments.agent], {}), choose_seed(arguments.seed)
    if numbers := [number for name in PLACED if (number := getattr(arguments, name)) is not None]:
        if asks_for_numbers(arguments):
            raise ValueError(f"give either {' '.join(PLACED)} or options such as --pits, not both.")
        cave = scatter(numbers, rules, seed, arguments)
    else:
        rules = with_pit_chance(rules, arguments)
        draw = draw_solvable_cave if arguments.solvable else draw_cave
        cave = draw(
            rules, size=arguments.size, counts=counts_asked(arguments), start=arguments.start, seed=seed
        )
    game = start(cave, rules, "random", seed, arguments)  # first, so that a mistyped SPEC replaces no file
    if arguments.save:
        save_cave(cave, arguments.save)
    warn_and_show(game, arguments, arguments.actions)


def scatter(numbers: list[int], rules: Rules, seed: int, arguments: Namespace) -> Cave:
    if len(numbers) < len(PLACED):
        raise ValueError(f"give all of {' '.join(PLACED)}, or none of them and options such as --pits 3.")
    (row, column, pits, wumpuses, gold), size = numbers, arguments.size or 10
    if max(row, column) >= size:
        raise ValueError(f"row {row}, column {column} is outside a {size}x{size} cave. Give 0 to {size - 1}.")
    generate = partial(solvable_cave, rules=rules) if arguments.solvable else random_cave
    room = arguments.start or (column + 1, size - row)
    return generate(pits, wumpuses, gold, size=size, start=room, seed=seed)


def replay(envelope: Envelope, arguments: Namespace) -> None:
    run = read_replay(envelope)
    warn_and_show(CavePlaythrough(run, run.setting), arguments)


def start(cave: Cave, rules: Rules, title: str, seed: int | None, arguments: Namespace) -> CavePlaythrough:
    if arguments.agent == HUMAN and not arguments.gui:
        raise ValueError("a person plays in the browser. Add --gui.")
    check_start(cave)
    setting = Setting(title, arguments.agent, arguments.engine, seed, arguments.tell_counts)
    return CavePlaythrough.start(cave, rules, setting, arguments.tries)


def warn_and_show(game: CavePlaythrough, arguments: Namespace, log: Path | None = None) -> None:
    for warning in (*game.run.world.cave.notes, *game.run.warnings):
        warn(advised(warning))
    more = [(log, methodcaller("action_log"))]
    if arguments.gui:
        from wumpus_ui.games.cave.session import CaveSession

        show(game, arguments, CaveSession, more)
    else:
        show(game, arguments, more=more)
