"""The options that change how many things an assignment's random caves hold."""

from argparse import Namespace
from dataclasses import replace

from wumpus import Rules
from wumpus_ui.games.cave.arguments import KINDS


def counts_asked(arguments: Namespace) -> dict[str, int]:
    return {kind: count for kind in KINDS if (count := getattr(arguments, kind)) is not None}


def asks_for_numbers(arguments: Namespace) -> bool:
    return bool(counts_asked(arguments)) or arguments.pit_chance is not None


def with_pit_chance(rules: Rules, arguments: Namespace) -> Rules:
    """The chance is part of the rules, so the agent is told it."""
    if arguments.pit_chance is None:
        return rules
    if arguments.pits is not None:
        raise ValueError("give either --pits or --pit-chance, not both.")
    if rules.pit_chance is None:
        raise ValueError(f"under the {rules.name} rules pits are counted, not drawn by chance. Use --pits N.")
    return replace(rules, pit_chance=arguments.pit_chance)
