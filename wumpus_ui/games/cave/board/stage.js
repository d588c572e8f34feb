// The cave on stage: the rooms, the trail, the route, the agent, the lit clues, the switches and the legend.

import { clamp, fill, html, iconButton, svg } from "shell/dom.js";
import { drawRoom, picture, point } from "wumpus/drawing.js";
import { Grid } from "wumpus/grid.js";
import { createLooks, plainLook } from "wumpus/looks.js";
import { HEADINGS, facing, key } from "wumpus/rooms.js";

export function createStage({ setup }, history, onChoose) {
  const look = createLooks(setup, history);
  const switches = { reveal: false, odds: false };
  const [trail, route, shot] = ["trail", "route", "shot"].map((kind) => svg("path", { class: kind }));
  const [figure, pointer, lights] = [picture("explorer"), picture("heading"), svg("g", { class: "lights" })];
  const [prowls, openSides] = [svg("g"), svg("path", { class: "open-side" })];
  const agent = svg("g", { class: "agent" }, pointer, figure);
  const spoilers = html("p", { class: "notice spoilers", hidden: true }, setup.spoilers.join(" "));
  let step = 0;
  let died = false;
  let following = true;

  const grid = new Grid({
    cave: history.extent(0),
    name: "The cave. Shift and the arrow keys choose a room.",
    lookOf: (room) => look(room, step, switches),
    layers: [picture("exit", setup.cave.start), openSides, trail, lights, route, prowls, shot, agent],
    onDraw(rooms, detailed) {
      trail.setAttribute("d", detailed ? rooms.map(trailFrom).join("") : "");
      drawOpenSides();
      fill(prowls, switches.reveal && history.frames[step].wumpus_moves?.map(drawProwl));
      drawAgent(detailed ? 1 : 28 / grid.camera.scale);
    },
    onChoose,
    onPan: () => follow(false),
  });

  function trailFrom(room) {
    const east = history.walkedEast.at(room, step) ? `M${point(room)}h100` : "";
    return east + (history.walkedNorth.at(room, step) ? `M${point(room)}v-100` : "");
  }

  /** Under rules that hide the size, the board is as large as the agent knows the cave to be. */
  const reshape = () => grid.reshape(switches.reveal ? setup.cave : history.extent(step));

  function drawOpenSides() {
    const { width, height, open: [east, north] = [] } = grid.camera.cave;
    const corner = point([width + 0.5, height + 0.5]);
    const sides = [east && `M${corner}v${100 * height}`, north && `M${corner}h${-100 * width}`];
    openSides.setAttribute("d", sides.filter(Boolean).join(""));
  }

  function drawAgent(size) {
    const { width, height } = grid.camera.cave;
    const { room, heading, arrow } = history.frames[step];
    const ahead = history.route(step);
    const [dx, dy] = HEADINGS[heading];
    route.setAttribute("d", ahead.length ? `M${ahead.map(point).join("L")}` : "");
    const end = arrow && [clamp(arrow[0], 1, width), clamp(arrow[1], 1, height)];
    shot.setAttribute("d", end ? `M${point(room)}L${point(end)}l${dx} ${-dy}` : "");
    agent.style.transform = `translate(${100 * room[0]}px, ${-100 * room[1]}px) scale(${size})`;
    pointer.setAttribute("transform", facing(heading));
    agent.classList.toggle("dead", died);
  }

  function follow(wanted) {
    following = wanted;
    followButton.setAttribute("aria-pressed", following);
    grid.include(following ? history.frames[step].room : null);
  }

  function checkbox(name, text) {
    const onchange = () => {
      switches[name] = box.checked;
      spoilers.hidden = !switches.reveal || !setup.spoilers.length;
      reshape();
    };
    const box = html("input", { type: "checkbox", autocomplete: "off", onchange });
    return html("label", {}, box, text);
  }

  const followButton = iconButton("target", "Follow the agent", () => follow(!following));
  const [reveal, odds] = [checkbox("reveal", "True cave"), checkbox("odds", "Probabilities")];
  const toolbar = html(
    "div",
    { class: "toolbar" },
    reveal,
    odds,
    html("span", {}, grid.buttons, followButton),
  );
  follow(true);

  return {
    element: [toolbar, spoilers, grid.element, legend(setup)],
    keys: [
      { keys: ["v"], does: "Reveal the true cave", run: () => reveal.control.click() },
      { keys: ["p"], does: "Show the probabilities", run: () => odds.control.click() },
      { keys: ["+", "="], does: "Zoom in", run: () => grid.zoomIn() },
      { keys: ["-"], does: "Zoom out", run: () => grid.zoomOut() },
      { keys: ["0"], does: "Show the whole cave", run: () => grid.fit() },
      { keys: ["f"], does: "Follow the agent", run: () => follow(!following) },
    ],
    extent: () => grid.camera.cave,
    include: (room) => grid.include(room),
    show(index, outcome) {
      [step, died] = [index, outcome === "died"];
      grid.element.dataset.ending = outcome ? history.ending(outcome, index) : "";
      reshape();
      follow(following);
    },
    /** Frame the chosen room, and light the rooms of some clues. */
    light(chosen, clues) {
      const rooms = new Map(clues.map(({ room }) => [key(room), room]));
      fill(
        lights,
        [...rooms.values()].map((room) => picture("lit", room)),
        chosen && picture("chosen", chosen),
      );
    },
  };
}

/** An arrow across the doorway that a Wumpus has just passed. */
function drawProwl([from, to]) {
  const along = (share) => point(from.map((at, axis) => at + share * (to[axis] - at)));
  return svg("path", { class: "prowl", d: `M${along(0.1)}L${along(0.55)}` });
}

function legend({ things, period, size_told }) {
  const tile = (text, look) => entry(text, drawRoom([0, 0], look));
  const thingTile = ({ id, noun }) => tile(noun, plainLook(id));
  const entry = (text, drawing) =>
    html(
      "li",
      {},
      svg("svg", { class: "icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" }, drawing),
      text,
    );
  const line = (kind) => svg("path", { class: kind, d: "M-45 0H25" });
  return html(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    tile("proven safe", plainLook("safe")),
    things.some(({ harm, deadly }) => harm && !deadly) && tile("maybe gas", plainLook("passable")),
    period && tile("no pit", plainLook("no pit")),
    things.filter(({ sign }) => sign).map(thingTile),
    tile("unknown", plainLook("unknown")),
    tile("fog", plainLook("fog")),
    !size_told && entry("no wall found yet", line("open-side")),
    entry("trail", line("trail")),
    entry("plan", line("route")),
  );
}
