// Drawing rooms in SVG, 100 units to a room. How one looks is {floor, art, notes}: the class of its tile,
// the ids of its pictures in art.svg, and lines of text.

import { svg } from "shell/dom.js";

export const point = ([x, y]) => `${100 * x} ${-100 * y}`;

export const picture = (id, room) =>
  svg("use", { href: `#${id}`, transform: room && `translate(${point(room)})` });

export function drawRoom(room, { floor, art, notes = [] }) {
  const note = (text, line) =>
    svg("text", { class: "note", y: 10 + 30 * line - 15 * (notes.length - 1) }, text);
  return svg(
    "g",
    { class: `room ${floor}`, "data-room": room.join(), transform: `translate(${point(room)})` },
    svg("rect", { x: -47, y: -47, width: 94, height: 94, rx: 10 }),
    art.map((id) => picture(id)),
    notes.map(note),
  );
}

// From afar a picture is a plain shape, drawn from the centre of its room.
const DOT = "m-36 0a36 36 0 1 0 72 0a36 36 0 1 0-72 0";
const TRIANGLE = "m0-42l44 80h-88z";
const SHAPES = {
  pit: DOT,
  wumpus: TRIANGLE,
  "hidden-pit": DOT,
  "hidden-wumpus": TRIANGLE,
  gold: "m0-40l34 40l-34 40l-34-40z",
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
    const { floor, art } = lookOf(room);
    for (const id of art) if (id in SHAPES) add(shapes, id, room, SHAPES[id]);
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
