// Possible worlds: putting a whole one together from the frames, and drawing two side by side.

import { clamp, html, svg } from "shell/dom.js";
import { drawRoom, picture } from "wumpus/drawing.js";
import { senses } from "wumpus/looks.js";
import { key, keysOf, label, roomsIn, union, without } from "wumpus/rooms.js";

const [SMALLEST, LARGEST] = [5, 13]; // rooms along one side of a map
const LISTED = 8; // hazards of one kind named under a map

/** The things that have a sign. A world says where they are. */
const inferred = (history) => history.setup.things.filter(({ sign }) => sign);

/** Give a world in which a room is safe and one in which it is not; null where there is none. */
export function worldsOf(room, history, step) {
  const doubt = history.doubts.at(room, step);
  const findings = history.findings.allAt(step).flat();
  const otherDoubts = history.doubts.allAt(step).filter(({ group }) => !doubt || group !== doubt.group);
  // The two can overlap: the room of a proven Wumpus may still be in doubt for a pit.
  const elsewhere = ({ id, kind }) =>
    union(
      findings.filter((finding) => finding.status === id).map((finding) => finding.room),
      otherDoubts.filter((other) => other.usually.includes(kind)).map((other) => other.room),
    );
  const rest = inferred(history).map((thing) => [thing.kind, elsewhere(thing)]);
  const whole = (part) =>
    part && Object.fromEntries(rest.map(([kind, rooms]) => [kind, union(part[kind] ?? [], rooms)]));
  return (doubt ? [doubt.safe, doubt.unsafe] : [{}, { pits: [room] }]).map(whole);
}

/** Draw two worlds under their titles: the part of the cave that holds `room` and their differences. */
export function drawWorlds({ worlds, titles, room, history, step }) {
  const differing = worlds.every(Boolean) ? differences(...worlds) : [];
  const centre = room ?? differing[0] ?? history.frames[step].room;
  const bounds = windowAround(centre, differing, history.extent(step));
  const { left, right, bottom, top } = bounds;
  const viewBox = [100 * left - 50, -100 * top - 50, 100 * (right - left + 1), 100 * (top - bottom + 1)].join(
    " ",
  );

  function drawMap(world) {
    const placed = inferred(history).map(({ id, kind }) => ({ id, kind, keys: keysOf(world[kind]) }));
    const tile = (place) => {
      const percept = !history.diedIn(place, step) && history.percepts.at(place, step);
      const things = placed.filter(({ keys }) => keys.has(key(place)));
      const art = percept ? senses(place, history, step) : [];
      return drawRoom(place, { floor: percept ? "visited" : "fog", things, art });
    };
    return [
      svg(
        "svg",
        { viewBox, "aria-hidden": "true" },
        roomsIn(bounds).map(tile),
        room && picture("chosen", room),
      ),
      placed.map(({ kind }) =>
        html("p", {}, `${kind[0].toUpperCase()}${kind.slice(1)}: ${nearest(world[kind], centre)}`),
      ),
    ];
  }

  const figure = (world, i) =>
    html(
      "figure",
      {},
      html("figcaption", {}, titles[i]),
      world ? drawMap(world) : html("p", {}, "There is no such world."),
    );
  return html("div", { class: "worlds" }, worlds.map(figure));
}

function differences(one, other) {
  return Object.keys(one).flatMap((kind) => [
    ...without(one[kind], other[kind]),
    ...without(other[kind], one[kind]),
  ]);
}

const distance = ([x, y], [x0, y0]) => Math.max(Math.abs(x - x0), Math.abs(y - y0));

function windowAround(centre, rooms, { width, height }) {
  const reach = rooms.reduce((furthest, room) => Math.max(furthest, distance(room, centre)), 0);
  const side = clamp(2 * reach + 1, SMALLEST, LARGEST);
  const [left, bottom] = [width, height].map((size, axis) =>
    clamp(centre[axis] - (side - 1) / 2, 1, size - side + 1),
  );
  return { left, bottom, right: Math.min(width, left + side - 1), top: Math.min(height, bottom + side - 1) };
}

function nearest(rooms, centre) {
  const sorted = [...rooms].sort((one, other) => distance(one, centre) - distance(other, centre));
  const rest = rooms.length > LISTED ? ` and ${rooms.length - LISTED} more` : "";
  return (sorted.slice(0, LISTED).map(label).join(" ") || "none") + rest;
}
