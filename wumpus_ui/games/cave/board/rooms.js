// Rooms are [x, y], with (1,1) at the bottom left.

export const HEADINGS = { east: [1, 0], north: [0, 1], west: [-1, 0], south: [0, -1] }; // each a left turn on
export const ARROWS = { ArrowLeft: "west", ArrowUp: "north", ArrowDown: "south", ArrowRight: "east" };

/** A number that stands for a room in a Map or a Set. A cave is at most 1000 rooms high. */
export const key = ([x, y]) => x * 1024 + y;

export const label = ([x, y]) => `(${x},${y})`;

export const same = (one, other) => key(one) === key(other);

export const keysOf = (rooms) => new Set(rooms.map(key));

export const contains = ({ width, height }, [x, y]) => x >= 1 && x <= width && y >= 1 && y <= height;

/** How many things of a kind each room of a cave holds, as [room, count], by the room's key. */
export function countsOf(cave, kind) {
  const singles = (cave[kind] ?? []).map((room) => [...room, 1]);
  const rows = [...singles, ...(cave.stacks?.[kind] ?? [])];
  return new Map(rows.map(([x, y, count]) => [key([x, y]), [[x, y], count]]));
}

/** The SVG transform that turns a picture from facing east to a heading. */
export const facing = (heading) => `rotate(${-90 * Object.keys(HEADINGS).indexOf(heading)})`;

/** The next room in a direction, or the same room if a wall is there. */
export function beside(cave, room, heading) {
  const [dx, dy] = HEADINGS[heading];
  const next = [room[0] + dx, room[1] + dy];
  return contains(cave, next) ? next : room;
}

/** List the rooms of a rectangle, edges included. */
export function roomsIn({ left, right, bottom, top }) {
  const rooms = [];
  for (let y = bottom; y <= top; y++) for (let x = left; x <= right; x++) rooms.push([x, y]);
  return rooms;
}

export function without(rooms, others) {
  const keys = keysOf(others);
  return rooms.filter((room) => !keys.has(key(room)));
}

export const union = (rooms, others) => [...rooms, ...without(others, rooms)];
