// How a room looks at a step: as the agent knows it, with the truth and the odds if they are switched on.

import { key, keysOf } from "wumpus/rooms.js";

const MARKS = { safe: "tick", pit: "pit", wumpus: "wumpus", unknown: "doubt", fog: "mist" };
const LASTING = ["breeze", "stench"];

export const STATUS_NAMES = {
  safe: "proven safe",
  pit: "proven pit",
  wumpus: "proven Wumpus",
  unknown: "unknown",
  fog: "unknown, in the fog",
};

/** A room of some status, with nothing else to show. */
export const plainLook = (status) => ({ floor: status, art: [MARKS[status]] });

/** The pictures of the breeze and the stench in a percept. */
export const senses = (percept = []) =>
  LASTING.filter((name) => percept.includes(name)).map((name) => `in-${name}`);

/** Write a room's odds, leaving out a hazard that has no chance. */
function oddsNotes({ pit, wumpus }, exact) {
  const note = (letter, percent) => percent > 0 && `${letter}${exact ? " " : "≈"}${Math.round(percent)}%`;
  return [note("P", pit), note("W", wumpus)].filter(Boolean);
}

/** Return a function from a room, a step and the switches to a look. */
export function createLooks({ cave, exact_odds }, history) {
  const [pits, wumpuses, gold] = [cave.pits, cave.wumpuses, cave.gold].map(keysOf);

  const livingWumpus = (room, step) => wumpuses.has(key(room)) && !history.killed.at(room, step);

  /** What truly lies in a room, beyond what its mark says. */
  const truth = (room, step, status) => [
    pits.has(key(room)) && status !== "pit" && "hidden-pit",
    livingWumpus(room, step) && status !== "wumpus" && "hidden-wumpus",
    history.killed.at(room, step) && "dead-wumpus",
    gold.has(key(room)) && !history.grabbed.at(room, step) && "gold",
  ];

  /** What the agent knows to lie there: a Wumpus that it proved and then shot, and gold that glitters. */
  function belief(room, step, percept) {
    const shotAt = history.killed.at(room, step);
    return [
      shotAt && history.status(room, shotAt - 1) === "wumpus" && "dead-wumpus",
      percept?.includes("glitter") && "gold",
    ];
  }

  return (room, step, { reveal, odds }) => {
    const status = history.status(room, step);
    const percept = history.percepts.at(room, step);
    const fatal = percept && (pits.has(key(room)) || livingWumpus(room, step)); // it walked in, and found out
    const things = (reveal || fatal ? truth(room, step, status) : belief(room, step, percept)).filter(
      Boolean,
    );
    const chances = odds && status === "unknown" && !things.length && !fatal && history.odds.at(room, step);
    const notes = chances ? oddsNotes(chances, exact_odds) : [];

    if (percept && !fatal) return { floor: "visited", art: ["small-tick", ...things, ...senses(percept)] };
    if (status === "pit" || status === "wumpus") return { floor: status, art: [MARKS[status], ...things] };
    if (notes.length) return { floor: status, art: [], notes };
    if (things.length && status !== "fog")
      return { floor: status, art: [...things, `small-${MARKS[status]}`] };
    return things.length ? { floor: status, art: things } : plainLook(status);
  };
}
