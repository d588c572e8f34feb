// Drawing rooms in SVG, 100 units to a room. How one looks is {floor, things, art, notes}: the class of its tile,
// the {id, count} of what lies there, the ids of other pictures in art.svg, and lines of text.

import { svg } from "shell/dom.js";

export const point = ([x, y]) => `${100 * x} ${-100 * y}`;

export const picture = (id, room) =>
  svg("use", { href: `#${id}`, transform: room && `translate(${point(room)})` });

export function drawRoom(room, { floor, things = [], art = [], notes = [] }) {
  const note = (text, line) =>
    svg("text", { class: "note", y: 10 + 30 * line - 15 * (notes.length - 1) }, text);
  return svg(
    "g",
    { class: `room ${floor}`, "data-room": room.join(), transform: `translate(${point(room)})` },
    svg("rect", { x: -47, y: -47, width: 94, height: 94, rx: 10 }),
    things.map(drawThing),
    art.map((id) => picture(id)),
    notes.map(note),
  );
}

/** Things that share a room shrink, and stand in rows. A stack bears its count. */
function drawThing({ id, count = 1 }, place, { length }) {
  const columns = Math.ceil(Math.sqrt(length));
  const [column, row] = [place % columns, Math.floor(place / columns)];
  const offset = (index, total) => ((index - (total - 1) / 2) * 84) / columns;
  const [x, y] = [offset(column, columns), offset(row, Math.ceil(length / columns))];
  const scale = Math.min(1, 1.2 / columns);
  return [
    svg("use", { href: `#${id}`, transform: `translate(${x} ${y}) scale(${scale})` }),
    count > 1 && svg("text", { class: "note count", x, y: y + 14 + 28 * scale }, `×${count}`),
  ];
}

// From afar a picture is a plain shape, drawn from the centre of its room.
const DOT = "m-36 0a36 36 0 1 0 72 0a36 36 0 1 0-72 0";
const TRIANGLE = "m0-42l44 80h-88z";
const SQUARE = "m-30-30h60v60h-60z";
const SHAPES = {
  pit: DOT,
  wumpus: TRIANGLE,
  "hidden-pit": DOT,
  "hidden-wumpus": TRIANGLE,
  gold: "m0-40l34 40l-34 40l-34-40z",
  gas: SQUARE,
  "hidden-gas": SQUARE,
  potion: "m-12-36h24v24h24v24h-24v24h-24v-24h-24v-24h24z",
  doubt: "m-30-10h60v20h-60z",
};

/** Draw thousands of rooms as a few paths, one for each kind of floor and picture. */
export function drawFromAfar(rooms, lookOf) {
  const [floors, shapes] = [{}, {}];
  const add = (paths, kind, room, outline) => (paths[kind] = `${paths[kind] ?? ""}M${point(room)}${outline}`);
  let run = null; // like floors in a row are one rectangle
  const endRun = () =>
    run && add(floors, run.floor, run.room, `m-50-50h${100 * run.length}v100h${-100 * run.length}z`);
  for (const room of rooms) {
    const { floor, things = [], art = [] } = lookOf(room);
    for (const id of [...things.map((thing) => thing.id), ...art])
      if (id in SHAPES) add(shapes, id, room, SHAPES[id]);
    if (run?.floor === floor && run.room[1] === room[1]) {
      run.length++;
    } else {
      endRun();
      run = { floor, room, length: 1 };
    }
  }
  endRun();
  return [
    Object.entries(floors).map(([floor, d]) => svg("path", { class: `floor ${floor}`, d })),
    Object.entries(shapes).map(([id, d]) => svg("path", { class: `shape-${id}`, d })),
  ];
}
