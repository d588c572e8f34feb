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
export const senses = (percept = []) => LASTING.filter((name) => percept.includes(name)).map((name) => `in-${name}`);

/** Write a room's odds, leaving out a hazard that has no chance. */
export function oddsNotes({ pit, wumpus }, exact) {
  const note = (letter, percent) => percent > 0 && `${letter}${exact ? " " : "≈"}${Math.round(percent)}%`;
  return [note("P", pit), note("W", wumpus)].filter(Boolean);
}

/** Return a function from a room, a step and the switches to a look. */
export function createLooks({ cave, exact_odds }, history) {
  const [pits, wumpuses, gold] = [cave.pits, cave.wumpuses, cave.gold].map(keysOf);

  /** What truly lies in a room, beyond what is proven. */
  function secrets(room, step, status) {
    const alive = wumpuses.has(key(room)) && !history.killed.at(room, step);
    return [
      pits.has(key(room)) && status !== "pit" && "hidden-pit",
      alive && status !== "wumpus" && "hidden-wumpus",
      wumpuses.has(key(room)) && !alive && "dead-wumpus",
      gold.has(key(room)) && !history.grabbed.at(room, step) && "gold",
    ].filter(Boolean);
  }

  return (room, step, { reveal, odds }) => {
    const status = history.status(room, step);
    const percept = history.percepts.at(room, step);
    const chances = odds && status === "unknown" && history.odds.at(room, step);
    const notes = chances ? oddsNotes(chances, exact_odds) : [];
    const fatal = percept && status !== "safe"; // the agent walked in, and found out
    const things = reveal || fatal ? secrets(room, step, status) : [];
    if (!reveal && status === "safe" && history.killed.at(room, step) && percept) things.push("dead-wumpus");
    if (!reveal && percept?.includes("glitter")) things.push("gold");

    if (percept && !fatal) return { floor: "visited", art: ["small-tick", ...things, ...senses(percept)] };
    if (status === "pit" || status === "wumpus") return { floor: status, art: [MARKS[status], ...things] };
    if (things.length + notes.length === 0) return plainLook(status);
    const cornerMark = { safe: ["small-tick"], unknown: notes.length ? [] : ["small-doubt"], fog: [] }[status];
    return { floor: status, art: [...things, ...cornerMark], notes };
  };
}
