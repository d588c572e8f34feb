"""Each world that the page draws is a cave in which the referee gives the same percepts, under the rules."""

import json
import os
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

from kb import parse
from tests.browser.steps import TEXTBOOK
from tests.wumpus.test_episode import scripted
from wumpus import RULES, Cave
from wumpus.episode import Run
from wumpus.generate import draw_cave
from wumpus.recording import Setting
from wumpus.rooms import neighbours
from wumpus.world import World
from wumpus_ui.games.cave.playthrough import CavePlaythrough
from wumpus_ui.games.cave.queries import answer
from wumpus_ui.play.session import Document

SEEDS = range(int(os.environ.get("WORLD_SEEDS", "3")))
DRAW = """async (text) => {
  const [{ frames, setup }, steps, answers] = JSON.parse(text);
  const { History } = await import("wumpus/history.js");
  const { complete, worldsOf } = await import("wumpus/worlds.js");
  const { roomsIn } = await import("wumpus/rooms.js");
  const history = new History(frames, setup);
  const drawn = answers.map(([step, part, named]) => [step, null, 0, complete(part, named, history, step)]);
  for (const step of steps) {
    const { width, height } = history.extent(step);
    for (const room of roomsIn({ left: 1, right: width, bottom: 1, top: height })) {
      const [status, doubt] = [history.status(room, step), history.doubts.at(room, step)];
      if (!["unknown", "fog", "no pit"].includes(status)) continue;
      if (doubt ? doubt.outdated : status !== "fog" || setup.counts_told || setup.period) continue;
      if (!doubt && (room[0] + room[1] + step) % 4) continue; // the fog is much alike
      const worlds = worldsOf(room, history, step);
      worlds.forEach((world, i) => world !== null && drawn.push([step, room, i, world]));
    }
  }
  return JSON.stringify(drawn);
}"""


@cache
def sensed(run, length):
    referee = World(run.world.cave, run.world.rules)
    percepts = [(referee.room, referee.percept())]
    for step in run.steps[:length]:
        referee.perform(step.action, step.wumpus_moves)
        percepts.append((referee.room, referee.percept()))
    return percepts


def faults(run, steps, world):
    """Compare a world with the game so far. The earlier periods of moving Wumpuses are in test_past.py."""
    rules, briefing, true = run.briefing.rules, run.briefing, run.world.cave
    rooms = {kind: {*map(tuple, each)} for kind, each in world.items()}
    pits, living, corpses = rooms["pits"], rooms["wumpuses"], rooms["corpses"]
    percepts = sensed(run, len(steps))
    screams = sum(percept.scream for _, percept in percepts)
    if rules.hazards_apart and pits & (living if rules.wumpus_period else living | corpses):
        yield "a pit and a Wumpus share a room"
    wumpuses = 1 if rules.one_wumpus else briefing.wumpuses
    if briefing.pits not in (None, len(pits)):
        yield "the count of pits"
    spare = 0 if wumpuses is None else wumpuses - screams - len(living)
    if spare < 0 or (spare and not rules.stacks):
        yield "the count of Wumpuses"
    if period := rules.wumpus_period:
        first = len(steps) - len(steps) % period
        last_shot = max((i for i, (_, percept) in enumerate(percepts) if percept.scream), default=0)
        for number, (room, percept) in enumerate(percepts):
            near = {room, *neighbours(room, true.width, true.height)}
            if room in pits or percept.breeze != bool(near & pits):
                yield f"the breeze in {room}"
            if number >= max(first, last_shot) and (room in living or percept.stench != bool(near & living)):
                yield f"the stench in {room}"
        return
    kills = Counter(corpses)
    if rules.stacks:  # a world does not say how high a stack was, but the shots and the grabs do
        ahead = [(s.room[0] + s.heading[0], s.room[1] + s.heading[1]) for s in steps]
        kills = Counter(
            room for room, (_, p) in zip(ahead, percepts[1:], strict=True) if p.scream and room in corpses
        )
    counts = {"pits": Counter(pits), "wumpuses": Counter(living) + kills, "gold": true.count("gold")}
    counts["gas"] = Counter(rooms.get("gas", ()))
    counts["potions"] = Counter(rooms.get("potions", ())) + Counter(
        map(tuple, world.get("potions taken", ()))
    )
    size = [true.width, true.height]
    for axis, heading in enumerate([(1, 0), (0, 1)]):
        bumps = (p.bump and s.heading == heading for s, (_, p) in zip(steps, percepts[1:], strict=True))
        size[axis] += 0 if rules.size_told or any(bumps) else 3
    other = World(Cave.of(*size, true.start, counts), replace(rules, ends_when_cleared=False))
    for step, (room, percept) in zip([None, *steps], percepts, strict=True):
        if step:
            other.perform(step.action)
        if other.outcome == "died" or other.percept() != percept:
            yield f"the percept in {room}"
            return


def games():
    for rules in RULES.values():
        for seed in SEEDS:
            counts = {
                "course": {"pits": 3, "wumpuses": 4, "gold": 1},
                "hcmus-2024": {"wumpuses": 4, "potions": 3},
            }
            size = 5 if rules.size_told and not rules.one_wumpus else None
            cave = draw_cave(rules, size=size, counts=counts.get(rules.name, {"pits": 2}), seed=seed)
            told, random = seed % 2 == 1, Random(seed)
            if seed % 3:
                agent = "hunter"
            else:  # shots at random, which leave corpses in doubt
                agent = scripted(
                    random.choices(["forward", "left", "right", "shoot", "grab"], [5, 2, 1, 3, 1], k=60)
                )
            run = Run(cave, agent, rules, tell_counts=told, seed=seed)
            game = CavePlaythrough(run, Setting("cave", "hunter", tell_counts=told))
            while game.length < 60 and game.step():
                pass
            yield seed, game


def test_every_world_drawn_gives_every_percept_so_far_and_obeys_the_rules(visit, write_page):
    page, found, seen = visit(write_page(*TEXTBOOK)), {}, Counter()
    for seed, game in games():
        document, run = Document(game), game.run
        whole = document.whole()
        alive = [number for number, frame in enumerate(whole["frames"]) if "died" not in frame]
        shots = [number for number in alive if "arrow" in whole["frames"][number]]
        steps = sorted({alive[-1], *shots[:2], *Random(seed).choices(alive, k=3)})
        query = parse(f"B{Random(seed).randint(1, 2)},2 & P3,3")
        replies = [(step, answer(document.frame_of, step, query)) for step in steps]
        answers = [
            [step, world, r["named"]]
            for step, r in replies
            for world in (r["worlds"] or {}).values()
            if world
        ]
        for step, room, deadly, world in json.loads(page.evaluate(DRAW, json.dumps([whole, steps, answers]))):
            assert world, f"a cave this small has every world drawn: {run.world.rules.name, seed, step, room}"
            wrong = list(faults(run, run.steps[:step], world))
            if (
                room
                and (room in world["pits"] + world["wumpuses"]) != deadly
                and not run.world.rules.has_health
            ):
                wrong.append("its title")
            if wrong:
                found.setdefault((run.world.rules.name, seed), (step, room, wrong, world))
            seen.update([run.world.rules.name, *filter(world.get, world)])
    assert not found, "\n".join(map(str, found.items()))
    assert {*RULES, "corpses"} <= set(seen)
