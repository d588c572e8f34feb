// Possible worlds: putting a whole one together from the frames, and drawing two side by side.

import { clamp, html, svg } from "shell/dom.js";
import { drawRoom, picture } from "wumpus/drawing.js";
import { senses } from "wumpus/looks.js";
import { key, keysOf, label, roomsIn, union, without } from "wumpus/rooms.js";

const [SMALLEST, LARGEST] = [5, 13]; // rooms along one side of a map
const LISTED = 8; // hazards of one kind named under a map

/** The things that have a sign. A world says where they are. */
const inferred = (history) => history.setup.things.filter(({ sign }) => sign);

const CORPSES = { id: "corpse", kind: "corpses" };

/** Stands for a world that may exist, but was not found. */
export const UNDRAWN = false;

/** Give a world in which a room is safe and one in which it is not; null where there is none. */
export function worldsOf(room, history, step) {
  const latest = history.doubts.at(room, step);
  const doubt = latest?.outdated ? null : latest;
  if (history.setup.period) {
    // Where the Wumpuses move, the frames hold whole worlds.
    if (!doubt?.safe && !doubt?.unsafe) return [UNDRAWN, UNDRAWN];
    return [doubt.safe, doubt.unsafe].map((world) => world && complete(world, [room], history, step));
  }
  const findings = history.findings.allAt(step).flat();
  const otherDoubts = history.doubts.allAt(step).filter(({ group }) => !doubt || group !== doubt.group);
  // The two can overlap: the room of a proven Wumpus may still be in doubt for a pit.
  const elsewhere = ({ id, kind }) =>
    union(
      findings.filter((finding) => finding.status === id).map((finding) => finding.room),
      otherDoubts.filter((other) => other.usually.includes(kind)).map((other) => other.room),
    );
  const rest = [...inferred(history), CORPSES].map((thing) => [thing.kind, elsewhere(thing)]);
  const whole = (part) => Object.fromEntries(rest.map(([kind, rooms]) => [kind, union(part[kind] ?? [], rooms)]));
  const parts = doubt ? [doubt.safe, doubt.unsafe] : [{}, { pits: [room] }];
  return parts.map((part) => part && complete(whole(part), [room], history, step));
}

/** Add what a world owes to the past and the counts: the dead, the taken, and in the fog, the rest.
 * The `named` rooms are left as they are. A world that then breaks a count is UNDRAWN. */
export function complete(part, named, history, step) {
  const { counts, period } = history.setup;
  const proven = history.findings.allAt(step).flat().filter(({ status }) => status === CORPSES.id);
  const world = { ...part, corpses: union(part.corpses ?? [], proven.map(({ room }) => room)) };
  const taken = history.taken.values.slice(0, history.taken.countAt(step));
  for (const { kind, sight } of inferred(history).filter(({ sight }) => sight)) {
    const grabbed = taken.filter((each) => each.kind === kind).map(({ room }) => room);
    const left = grabbed.filter((room) => history.percepts.at(room, step).includes(sight));
    world[kind] = union(without(world[kind], grabbed), left);
    if (grabbed.length) world[`${kind} taken`] = grabbed;
  }

  if (period) return world;

  const filled = keysOf([...named, ...world.pits, ...world.wumpuses, ...world.corpses]);
  const shotAt = (room) => history.crossed.at(room, step) > 0;
  const isOpen = {
    wumpuses(room) {
      const doubt = history.doubts.at(room, step);
      const status = history.status(room, step);
      return !doubt && ["fog", "unknown"].includes(status) && !shotAt(room);
    },
    pits: (room) => !history.doubts.at(room, step) && history.status(room, step) === "fog",
  };
  const { width, height } = history.extent(step);
  for (const [kind, mayHold] of Object.entries(isOpen)) {
    const killed = kind === "wumpuses" ? history.screams.countAt(step) : 0;
    const owed = (counts[kind] ?? 0) - killed - world[kind].length;
    if (owed <= 0) continue;
    const rooms = roomsIn({ left: 1, right: width, bottom: 1, top: height });
    const added = rooms.filter((room) => !filled.has(key(room)) && mayHold(room)).slice(-owed);
    for (const room of added) filled.add(key(room));
    world[kind] = [...world[kind], ...added];
  }
  return obeysCounts(world, history, step) ? world : UNDRAWN;
}

/** The parts of a world are found one by one, so together they may hold too many things, or too few. */
function obeysCounts({ pits, wumpuses, corpses }, history, step) {
  const { counts, things } = history.setup;
  const screams = history.screams.countAt(step);
  const spare = (counts.wumpuses ?? screams + wumpuses.length) - screams - wumpuses.length;
  const stacks = things.some(({ kind, stacks }) => kind === "wumpuses" && stacks);
  if ((counts.pits ?? pits.length) !== pits.length) return false;
  return stacks ? spare >= 0 : spare === 0 && corpses.length === screams;
}

/** Draw two worlds under their titles: the part of the cave that holds `room` and their differences. */
export function drawWorlds({ worlds, titles, notes, room, history, step }) {
  const differing = worlds.every(Boolean) ? differences(...worlds) : [];
  const centre = room ?? differing[0] ?? history.frames[step].room;
  const bounds = windowAround(centre, differing, history.extent(step));
  const { left, right, bottom, top } = bounds;
  const viewBox = [100 * left - 50, -100 * top - 50, 100 * (right - left + 1), 100 * (top - bottom + 1)].join(
    " ",
  );

  function drawMap(world) {
    const past = inferred(history).map(({ id, kind }) => ({ id: `taken-${id}`, kind: `${kind} taken` }));
    const gone = [{ id: "dead-wumpus", kind: "corpses" }, ...past].filter(({ kind }) => world[kind]?.length);
    const earlier = Object.keys(world)
      .filter((kind) => kind.startsWith("wumpuses in period"))
      .map((kind) => ({ id: "hidden-wumpus", kind }));
    const placed = [...inferred(history), ...gone, ...earlier].map(({ id, kind }) => ({ id, kind, keys: keysOf(world[kind]) }));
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
      world ? drawMap(world) : html("p", {}, world === UNDRAWN ? "Not drawn." : "There is no such world."),
      world && notes && html("p", {}, notes[i]),
    );
  return html("div", { class: "worlds" }, worlds.map(figure));
}

function differences(one, other) {
  return Object.keys(one).flatMap((kind) => [
    ...without(one[kind], other[kind] ?? []),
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
