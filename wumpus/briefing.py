"""What an agent may be told of a cave. A promise of the rules that the cave breaks is withdrawn."""

from collections.abc import Iterator
from dataclasses import replace

from wumpus.cave import Cave
from wumpus.rooms import label, some_rooms
from wumpus.rules import Briefing, Rules
from wumpus.things import GAS, GOLD, PITS, THINGS, WUMPUSES


def brief(cave: Cave, rules: Rules, tell_counts: bool = False, tries: int = 1) -> tuple[Briefing, list[str]]:
    """Give the briefing, and warnings of where the cave and the rules do not fit each other."""
    if tries < 1:
        raise ValueError(f"a cave is tried 1 or more times, not {tries}")
    pits, wumpuses, gold = (
        cave.count(thing.kind).total() if rules.stacks else len(getattr(cave, thing.kind))
        for thing in (PITS, WUMPUSES, GOLD)
    )
    warnings = list(_left_out(cave, rules))
    for name, fact, promise in _broken_promises(cave, rules, wumpuses, gold):
        rules = replace(rules, **{name: False})  # type: ignore[arg-type]
        warnings.append(f"{fact}, so the agent will not assume that {promise}.")
    width, height = (cave.width, cave.height) if rules.size_told else (None, None)
    usual = None, wumpuses if rules.wumpuses_told else None, None
    told_pits, told_wumpuses, told_gold = (pits, wumpuses, gold) if tell_counts else usual
    return Briefing(rules, width, height, cave.start, told_pits, told_wumpuses, told_gold, tries), warnings


def _broken_promises(cave: Cave, rules: Rules, wumpuses: int, gold: int) -> Iterator[tuple[str, str, str]]:
    if rules.hazards_apart and (shared := cave.pits & cave.wumpuses):
        yield "hazards_apart", f"{label(min(shared))} holds a pit and a Wumpus", "the two never share a room"
    if rules.one_wumpus and wumpuses != 1:
        yield "one_wumpus", f"the cave has {wumpuses} Wumpuses", "there is exactly one"
    at_start = cave.start in cave.gold and not rules.gold_apart
    if rules.one_gold and (gold != 1 or at_start):
        fact = "the start room holds gold" if at_start else f"the cave has {gold} gold"
        where = "" if rules.gold_apart else ", away from the start"
        yield "one_gold", fact, f"there is exactly one piece{where}"
    if rules.gold_apart and (shared := frozenset(filter(cave.is_deadly, cave.gold))):
        yield "gold_apart", f"{label(min(shared))} holds gold and a hazard", "gold lies only in safe rooms"


def _left_out(cave: Cave, rules: Rules) -> Iterator[str]:
    """Warn of what the cave holds and these rules do not have, or may spell otherwise."""
    for thing in THINGS:
        if thing.kind not in rules.kinds and (rooms := getattr(cave, thing.kind)):
            dropped = f"was dropped from {some_rooms(rooms)}"
            yield f"{thing.name} is no part of these rules, and {dropped}; --rules hcmus-2024 has it."
    if GAS.kind in rules.kinds and (rooms := cave.written_pg & cave.pits & cave.gold):
        yield f"PG was read as a pit and gold in {some_rooms(rooms)}. Write P_G for gas, or P,G for the two."
    stacked = {room for kind in rules.kinds for room in cave.stacks.get(kind, ())}
    if stacked and not rules.stacks:
        yield f"a room holds one thing of a kind, so the stack in {some_rooms(stacked)} counts as one."
