// Frames hold only what changed. This index of them says how anything stood at any step, without replaying.

import { key, same } from "wumpus/rooms.js";

/** A value that changes at some steps. */
class Track {
  #steps = [];
  values = [];

  set(step, value) {
    this.#steps.push(step);
    this.values.push(value);
  }

  /** Count the changes up to and including a step, by binary search. */
  countAt(step) {
    let [low, high] = [0, this.#steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#steps[middle] <= step) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  at(step) {
    const count = this.countAt(step);
    return count ? this.values[count - 1] : undefined;
  }
}

/** A Track for each room. */
class RoomTracks {
  #tracks = new Map();

  set(room, step, value) {
    if (!this.#tracks.has(key(room))) this.#tracks.set(key(room), new Track());
    this.#tracks.get(key(room)).set(step, value);
  }

  at(room, step) {
    return this.#tracks.get(key(room))?.at(step);
  }

  allAt(step) {
    return Array.from(this.#tracks.values(), (track) => track.at(step)).filter(Boolean);
  }
}

export class History {
  percepts = new RoomTracks(); // as last sensed there
  findings = new RoomTracks();
  doubts = new RoomTracks();
  odds = new RoomTracks();
  killed = new RoomTracks(); // the step at which its Wumpus died
  grabbed = new RoomTracks();
  walkedEast = new RoomTracks(); // the agent has crossed this room's east side, either way
  walkedNorth = new RoomTracks();
  sentences = new Track();
  conclusions = new Track(); // the findings in order
  #moves = new Track();
  #routes = new Track();
  #read = 0;

  constructor(frames) {
    this.frames = frames;
    this.catchUp();
  }

  /** Index the frames that have arrived since the last call. */
  catchUp() {
    for (; this.#read < this.frames.length; this.#read++) {
      this.#addDeeds(this.#read, this.frames[this.#read]);
      this.#addKnowledge(this.#read, this.frames[this.#read]);
    }
  }

  /** "safe", "pit" or "wumpus" if proven; "unknown" if percepts leave it in doubt; else "fog". */
  status(room, step) {
    return this.findings.at(room, step)?.status ?? (this.doubts.at(room, step) ? "unknown" : "fog");
  }

  /** What is left of the planned route, starting where the agent stands. */
  route(step) {
    const plan = this.#routes.at(step);
    const ahead = plan?.route.slice(this.#moves.countAt(step) - plan.movesBefore) ?? [];
    return ahead.length > 1 && same(ahead[0], this.frames[step].room) ? ahead : [];
  }

  #addDeeds(step, { room, percept = [], route, killed, grabbed }) {
    const from = this.frames[step - 1]?.room ?? room;
    if (route) this.#routes.set(step, { route, movesBefore: this.#moves.countAt(step) });
    if (!same(from, room)) {
      const walked = from[1] === room[1] ? this.walkedEast : this.walkedNorth;
      walked.set(key(from) < key(room) ? from : room, step, true);
      this.#moves.set(step, room);
    }
    this.percepts.set(room, step, percept);
    if (killed) this.killed.set(killed, step, step);
    if (grabbed) this.grabbed.set(room, step, true);
  }

  #addKnowledge(step, { told = [], findings = [], doubts = [], settled = [], odds = [] }) {
    for (const text of told) this.sentences.set(step, { text, step });
    for (const room of settled) {
      this.doubts.set(room, step, null);
      this.odds.set(room, step, null);
    }
    for (const finding of findings) {
      const dated = { ...finding, step };
      this.findings.set(finding.room, step, dated);
      this.conclusions.set(step, dated);
    }
    for (const doubt of doubts) this.doubts.set(doubt.room, step, doubt);
    for (const [x, y, pit, wumpus] of odds) this.odds.set([x, y], step, { pit, wumpus });
  }
}
