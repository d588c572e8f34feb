"""`pacman play --games N`: many games on the arena, summed up."""

from argparse import Namespace

from planners.arena import game_seed, open_arena
from wumpus_ui.commands.bench import progress_bar
from wumpus_ui.messages import report
from wumpus_ui.pacman_batch import Batch, Tally, tally
from wumpus_ui.pacman_play_report import games_not_won, opening, summary, to_dict
from wumpus_ui.terminal import Terminal


def play_batch(batch: Batch, arguments: Namespace) -> None:
    """Report the games that finished, even after Ctrl-C or the loss of a cluster."""
    seeds = [game_seed(batch.setting.seed, number) for number in range(1, arguments.games + 1)]
    finished: dict[int, Tally] = {}
    stop: BaseException | None = None
    with open_arena(arguments.jobs, arguments.cluster) as arena:
        try:
            with progress_bar(0, len(seeds), wanted=not arguments.quiet) as advance:
                for result in arena.play(batch.job(seed, tally) for seed in seeds):
                    game = result.value or Tally.of(batch.forfeit(result))
                    finished[game.seed] = game
                    advance()
        except (KeyboardInterrupt, OSError) as error:
            stop = error

    games = [finished[seed] for seed in seeds if seed in finished]
    terminal, setting = Terminal(), batch.setting
    if arguments.json:
        terminal.show_json(to_dict(batch.game, setting, games, complete=not stop))
    elif arguments.quiet:
        terminal.show(summary(games, setting))
    else:
        terminal.show([*opening(batch.game, setting), *summary(games, setting), *games_not_won(games)])
    if stop:
        report(f"{len(games):,} of {len(seeds):,} games were finished.")
        raise stop
