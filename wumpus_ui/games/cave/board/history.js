// Frames hold only what changed. This index of them says how anything stood at any step, without replaying.

import { countsOf, key, roomsIn, same } from "wumpus/rooms.js";

const SEEN_AHEAD = 2; // rooms drawn beyond the furthest visited, on a side where no wall has been found
const REPLACED = { safe: ["wumpus", "passable", "no pit"], passable: ["wumpus"] };
const LEADING = ["pit", "wumpus", "safe", "passable", "no pit"]; // the first that is proven marks the room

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
  sensedAt = new RoomTracks(); // and the step of that
  findings = new RoomTracks(); // all that stand
  doubts = new RoomTracks();
  odds = new RoomTracks();
  killed = new RoomTracks(); // the steps at which Wumpuses died there
  crossed = new RoomTracks(); // the step at which an arrow last flew this way
  taken = new Track(); // the {kind, room} of each thing grabbed
  shots = new Track();
  screams = new Track();
  walkedEast = new RoomTracks(); // the agent has crossed this room's east side, either way
  walkedNorth = new RoomTracks();
  sentences = new Track();
  conclusions = new Track(); // the findings in order
  #moves = new Track();
  #routes = new Track();
  #left = {}; // by kind: how many things each room truly holds
  #sides = [new Track(), new Track()]; // to the east and north: the furthest room visited, and if a wall ends it
  #read = 0;

  constructor(frames, setup) {
    Object.assign(this, { frames, setup });
    for (const { kind, stacks } of setup.things) {
      this.#left[kind] = new RoomTracks();
      for (const [room, count] of countsOf(setup.cave, kind).values())
        this.#left[kind].set(room, 0, stacks ? count : 1);
    }
    if (frames[0].memory) this.#addMemory(frames[0].memory);
    this.catchUp();
  }

  /** Index the frames that have arrived since the last call. */
  catchUp() {
    for (; this.#read < this.frames.length; this.#read++) {
      this.#addDeeds(this.#read, this.frames[this.#read]);
      this.#addSides(this.#read, this.frames[this.#read]);
      this.#addKnowledge(this.#read, this.frames[this.#read]);
    }
  }

  proves(status, room, step) {
    return this.findings.at(room, step)?.some((finding) => finding.status === status) ?? false;
  }

  /** One of LEADING or "gas" if proven; "unknown" if percepts leave it in doubt; else "fog". */
  status(room, step) {
    const doubt = this.doubts.at(room, step);
    if (!this.findings.at(room, step)) return doubt && !doubt.fog ? "unknown" : "fog";
    const proven = LEADING.find((status) => this.proves(status, room, step));
    if (proven === "passable" && this.proves("gas", room, step)) return "gas";
    return proven ?? "unknown";
  }

  diedIn(room, step) {
    const frame = this.frames[step];
    return Boolean(frame.died) && same(room, frame.room);
  }

  goldHeld(step) {
    return this.taken.values.slice(0, this.taken.countAt(step)).filter(({ kind }) => kind === "gold").length;
  }

  /** "won", "died", or "ended" for a game that was neither. */
  ending(outcome, step) {
    if (outcome === "cleared" || (outcome === "climbed" && this.goldHeld(step))) return "won";
    return outcome === "died" ? outcome : "ended";
  }

  /** How many things of a kind truly lie in a room. */
  count(kind, room, step) {
    return this.#left[kind].at(room, step) ?? 0;
  }

  /** The cave's size as the agent knows it. On an `open` side it has yet to find the wall. */
  extent(step) {
    const { cave, size_told } = this.setup;
    if (size_told) return { width: cave.width, height: cave.height, open: [false, false] };
    const sides = this.#sides.map((track) => track.at(step));
    const [width, height] = sides.map(({ furthest, walled }) => furthest + (walled ? 0 : SEEN_AHEAD));
    return { width, height, open: sides.map(({ walled }) => !walled) };
  }

  /** What is left of the planned route, starting where the agent stands. */
  route(step) {
    const plan = this.#routes.at(step);
    const ahead = plan?.route.slice(this.#moves.countAt(step) - plan.movesBefore) ?? [];
    return ahead.length > 1 && same(ahead[0], this.frames[step].room) ? ahead : [];
  }

  /** What earlier tries at this cave have shown. */
  #addMemory({ visited, walls }) {
    for (const [room, percept] of visited) {
      this.percepts.set(room, 0, percept);
      this.sensedAt.set(room, 0, -1);
    }
    walls.forEach((wall, axis) => {
      const furthest = visited.reduce((most, [room]) => Math.max(most, room[axis]), 0);
      this.#sides[axis].set(0, { furthest, walled: wall !== null });
    });
  }

  #addDeeds(step, { room, percept = [], route, arrow, killed, grabbed, wumpus_moves = [] }) {
    const from = this.frames[step - 1]?.room ?? room;
    if (route) this.#routes.set(step, { route, movesBefore: this.#moves.countAt(step) });
    if (!same(from, room)) {
      const walked = from[1] === room[1] ? this.walkedEast : this.walkedNorth;
      walked.set(key(from) < key(room) ? from : room, step, true);
      this.#moves.set(step, room);
    }
    this.percepts.set(room, step, percept);
    this.sensedAt.set(room, step, step);
    const add = (kind, place, more) => this.#left[kind].set(place, step, this.count(kind, place, step) + more);
    if (arrow) {
      this.shots.set(step, step);
      const [[left, right], [bottom, top]] = room.map((at, axis) => [at, arrow[axis]].sort((a, b) => a - b));
      for (const place of roomsIn({ left, right, bottom, top })) this.crossed.set(place, step, step);
    }
    if (killed) {
      this.screams.set(step, step);
      this.killed.set(killed, step, [...(this.killed.at(killed, step) ?? []), step]);
      add("wumpuses", killed, -1);
      this.#withdraw(["wumpus"], killed, step); // another in the same room needs a proof of its own
    }
    if (grabbed) {
      add(grabbed, room, -1);
      this.taken.set(step, { kind: grabbed, room });
      this.#withdraw([this.setup.things.find(({ kind }) => kind === grabbed).id], room, step);
    }
    for (const [left, entered] of wumpus_moves) {
      add("wumpuses", left, -1);
      add("wumpuses", entered, 1);
    }
  }

  #addSides(step, { room, heading, percept = [] }) {
    ["east", "north"].forEach((side, axis) => {
      const { furthest = 0, walled = false } = this.#sides[axis].at(step) ?? {};
      const bumped = heading === side && percept.includes("bump");
      if (bumped || room[axis] > furthest)
        this.#sides[axis].set(step, { furthest: room[axis], walled: walled || bumped });
    });
  }

  /** End a room's findings of some statuses, and put others in their place. */
  #withdraw(statuses, room, step, ...others) {
    const before = this.findings.at(room, step);
    const standing = before?.filter(({ status }) => !statuses.includes(status)) ?? [];
    if (before || others.length) this.findings.set(room, step, [...standing, ...others]);
  }

  /** The Wumpuses have moved, so of each doubt only what it says of pits still holds. */
  #outdateDoubts(step) {
    for (const { room, usually, outdated, fog } of this.doubts.allAt(step)) {
      const lasting = usually.filter((kind) => kind !== "wumpuses" && kind !== "corpses");
      if (!outdated) this.doubts.set(room, step, { room, usually: lasting, outdated: true, fog });
    }
  }

  #addKnowledge(step, frame) {
    const { told = [], lapsed = [], findings = [], corpses = [], doubts = [], settled = [], odds = [] } = frame;
    for (const text of told) this.sentences.set(step, { text, step });
    for (const room of settled) {
      this.doubts.set(room, step, null);
      this.odds.set(room, step, null);
    }
    if (this.setup.period && step % this.setup.period === 0) this.#outdateDoubts(step);
    for (const room of lapsed) {
      // The proof that it was safe still shows that it holds no pit.
      const wasSafe = this.findings.at(room, step)?.filter(({ status }) => status === "safe") ?? [];
      const lasting = wasSafe.map((finding) => ({ ...finding, status: "no pit" }));
      this.#withdraw(["safe", "wumpus"], room, step, ...lasting);
    }
    for (const corpse of corpses) {
      const dated = { ...corpse, status: "corpse", step };
      this.#withdraw([], corpse.room, step, dated);
      this.conclusions.set(step, dated);
    }
    for (const finding of findings) {
      const dated = { ...finding, step };
      this.#withdraw([finding.status, ...(REPLACED[finding.status] ?? [])], finding.room, step, dated);
      this.conclusions.set(step, dated);
    }
    for (const doubt of doubts) this.doubts.set(doubt.room, step, doubt);
    for (const [x, y, pit, wumpus] of odds) this.odds.set([x, y], step, { pit, wumpus });
  }
}
