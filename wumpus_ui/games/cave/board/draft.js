// A cave while it is being edited.

import { contains, countsOf, key, same } from "wumpus/rooms.js";

export class Draft {
  things = []; // the rows of the chosen rules. What they lack is left out of the cave, but not forgotten
  #loaded;
  #counts; // by kind, as `countsOf` gives them

  constructor(cave) {
    this.load(cave);
  }

  load(cave) {
    const { width, height, start } = cave;
    Object.assign(this, { width, height, start });
    [this.#loaded, this.#counts] = [cave, {}];
  }

  /** Change the size. What falls outside is left out of the cave, but is back if it grows again. */
  resize(width, height) {
    Object.assign(this, { width, height });
    if (!contains(this, this.start)) this.start = [1, 1];
  }

  /** Put so many of a thing in a room, or take them away if it has just those. The "explorer" moves. */
  paint(room, id, count) {
    const thing = this.things.find((each) => each.id === id);
    if (id === "explorer") this.start = room;
    else if (this.#count(thing, room) === count) this.#rooms(thing).delete(key(room));
    else this.#rooms(thing).set(key(room), [room, count]);
  }

  /** List the {id, count} of what a room holds. */
  thingsIn(room) {
    const things = this.things.map((thing) => ({ id: thing.id, count: this.#count(thing, room) }));
    return [...things, { id: "explorer", count: Number(same(room, this.start)) }].filter(({ count }) => count);
  }

  toCave() {
    const cave = { width: this.width, height: this.height, start: this.start, stacks: {} };
    for (const thing of this.things) {
      const inside = [...this.#rooms(thing).values()].filter(([room]) => contains(this, room));
      const stacked = inside.filter(([, count]) => thing.stacks && count > 1);
      cave[thing.kind] = inside.map(([room]) => room);
      cave.stacks[thing.kind] = stacked.map(([room, count]) => [...room, count]);
    }
    return cave;
  }

  #rooms({ kind }) {
    return (this.#counts[kind] ??= countsOf(this.#loaded, kind));
  }

  #count(thing, room) {
    const [, count = 0] = this.#rooms(thing).get(key(room)) ?? [];
    return thing.stacks ? count : Math.min(count, 1);
  }
}
