// How a room looks at a step: as the agent knows it, with the truth and the odds if they are switched on.

export const MARKS = {
  safe: "tick",
  passable: "maybe-gas",
  "no pit": "maybe-wumpus",
  pit: "pit",
  wumpus: "wumpus",
  corpse: "dead-wumpus",
  gas: "gas",
  potion: "potion",
  unknown: "doubt",
  fog: "mist",
};
const CORNER_MARKS = {
  safe: "small-tick",
  passable: "small-doubt",
  "no pit": "small-doubt",
  unknown: "small-doubt",
};

export const STATUS_NAMES = {
  safe: "proven safe",
  passable: "proven not deadly",
  "no pit": "proven free of pits",
  pit: "proven pit",
  wumpus: "proven Wumpus",
  corpse: "proven dead Wumpus",
  gas: "proven gas",
  potion: "proven potion",
  unknown: "unknown",
  fog: "unknown, in the fog",
};

export const floorOf = (status) => (status === "no pit" ? "passable" : status);

/** A room of some status, with nothing else to show. */
export const plainLook = (status) => ({ floor: floorOf(status), art: [MARKS[status]] });

/** The pictures of the signs last sensed in a room. A stench says nothing once the Wumpuses have moved. */
export function senses(room, history, step) {
  const { things, period } = history.setup;
  const percept = history.percepts.at(room, step) ?? [];
  const moved = period && history.sensedAt.at(room, step) < step - (step % period);
  return things
    .filter(({ kind, sign }) => percept.includes(sign) && !(moved && kind === "wumpuses"))
    .map(({ sign }) => `in-${sign}`);
}

/** Write a room's odds, leaving out a hazard that has no chance. */
function oddsNotes({ pit, wumpus }, exact) {
  const note = (letter, percent) => percent > 0 && `${letter}${exact ? " " : "≈"}${Math.round(percent)}%`;
  return [note("P", pit), note("W", wumpus)].filter(Boolean);
}

/** Return a function from a room, a step and the switches to a look. */
export function createLooks({ things, exact_odds }, history) {
  /** What the agent knows to lie in a room: what it saw there, or else what it has proven. */
  function knows({ id, sight }, room, step) {
    const percept = history.percepts.at(room, step);
    return percept && sight ? percept.includes(sight) : history.proves(id, room, step);
  }

  /** What truly lies in a room. A hazard that the agent does not know of is faint. */
  const truth = (room, step) => [
    ...things.map((thing) => ({
      id: thing.harm && !knows(thing, room, step) ? `hidden-${thing.id}` : thing.id,
      count: history.count(thing.kind, room, step),
    })),
    { id: "dead-wumpus", count: history.killed.at(room, step)?.length ?? 0 },
  ];

  /** The agent knows of the corpses that it has proven, but not how high a stack is. */
  function belief(room, step) {
    const corpses = history.findings.at(room, step)?.filter(({ status }) => status === "corpse") ?? [];
    return [
      ...things.filter((thing) => knows(thing, room, step)).map(({ id }) => ({ id, count: 1 })),
      { id: "dead-wumpus", count: corpses.length },
    ];
  }

  return (room, step, { reveal, odds }) => {
    const status = history.status(room, step);
    const fatal = history.diedIn(room, step); // it has found out what lies there
    const held = (reveal || fatal ? truth : belief)(room, step).filter(({ count }) => count > 0);
    const mayKill = status === "unknown" || status === "no pit";
    const chances = odds && mayKill && !held.length && !fatal && history.odds.at(room, step);
    const notes = chances ? oddsNotes(chances, exact_odds) : [];
    const visited = history.percepts.at(room, step) && !fatal;
    const floor = visited && (mayKill || status === "safe") ? "visited" : floorOf(status);

    if (notes.length) return { floor, notes };
    if (!visited && !held.length) return plainLook(status);
    const art = [!fatal && CORNER_MARKS[status], ...(visited ? senses(room, history, step) : [])];
    return { floor, things: held, art: art.filter(Boolean) };
  };
}
