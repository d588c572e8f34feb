// A cave while it is being edited.

import { contains, key, same } from "wumpus/rooms.js";

export class Draft {
  #things; // for "pit", "wumpus" and "gold": the rooms that hold one, by their keys

  constructor(cave) {
    this.load(cave);
  }

  load({ width, height, start, pits, wumpuses, gold }) {
    const byKey = (rooms) => new Map(rooms.map((room) => [key(room), room]));
    Object.assign(this, { width, height, start });
    this.#things = { pit: byKey(pits), wumpus: byKey(wumpuses), gold: byKey(gold) };
  }

  /** Change the size. What falls outside is left out of the cave, but is back if it grows again. */
  resize(width, height) {
    Object.assign(this, { width, height });
    if (!contains(this, this.start)) this.start = [1, 1];
  }

  /** Add a thing to a room or take it away. The "explorer" marks the start, so it moves. */
  paint(room, thing) {
    if (thing === "explorer") this.start = room;
    else if (!this.#things[thing].delete(key(room))) this.#things[thing].set(key(room), room);
  }

  thingsIn(room) {
    const things = Object.keys(this.#things).filter((thing) => this.#things[thing].has(key(room)));
    return same(room, this.start) ? [...things, "explorer"] : things;
  }

  toCave() {
    const { width, height, start } = this;
    const inside = (thing) => [...this.#things[thing].values()].filter((room) => contains(this, room));
    return { width, height, start, pits: inside("pit"), wumpuses: inside("wumpus"), gold: inside("gold") };
  }
}
