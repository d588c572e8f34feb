// The cave on stage: the rooms, the trail, the route, the agent, the lit clues, the switches and the legend.

import { fill, html, iconButton, svg } from "shell/dom.js";
import { drawRoom, picture, point } from "wumpus/drawing.js";
import { Grid } from "wumpus/grid.js";
import { createLooks, plainLook } from "wumpus/looks.js";
import { HEADINGS, key } from "wumpus/rooms.js";

const LEGEND = { safe: "proven safe", pit: "pit", wumpus: "Wumpus", unknown: "unknown", fog: "fog" };

export function createStage({ setup }, history, onChoose) {
  const look = createLooks(setup, history);
  const switches = { reveal: false, odds: false };
  const [trail, route, shot] = ["trail", "route", "shot"].map((kind) => svg("path", { class: kind }));
  const [figure, pointer, lights] = [picture("explorer"), picture("heading"), svg("g", { class: "lights" })];
  const agent = svg("g", { class: "agent" }, pointer, figure);
  let step = 0;
  let died = false;
  let following = true;

  const grid = new Grid({
    cave: setup.cave,
    name: "The cave. Shift and the arrow keys choose a room.",
    lookOf: (room) => look(room, step, switches),
    layers: [picture("exit", setup.cave.start), trail, lights, route, shot, agent],
    onDraw(rooms, detailed) {
      trail.setAttribute("d", detailed ? rooms.map(trailFrom).join("") : "");
      drawAgent(detailed ? 1 : 28 / grid.camera.scale);
    },
    onChoose,
    onPan: () => follow(false),
  });

  function trailFrom(room) {
    const east = history.walkedEast.at(room, step) ? `M${point(room)}h100` : "";
    return east + (history.walkedNorth.at(room, step) ? `M${point(room)}v-100` : "");
  }

  function drawAgent(size) {
    const { room, heading, arrow } = history.frames[step];
    const ahead = history.route(step);
    const [dx, dy] = HEADINGS[heading];
    route.setAttribute("d", ahead.length ? `M${ahead.map(point).join("L")}` : "");
    shot.setAttribute("d", arrow ? `M${point(room)}L${point(arrow)}l${dx} ${-dy}` : "");
    agent.style.transform = `translate(${100 * room[0]}px, ${-100 * room[1]}px) scale(${size})`;
    pointer.setAttribute("transform", `rotate(${-90 * Object.keys(HEADINGS).indexOf(heading)})`);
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
      grid.draw();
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
    element: [toolbar, grid.element, legend()],
    keys: [
      { keys: ["v"], does: "Reveal the true cave", run: () => reveal.control.click() },
      { keys: ["p"], does: "Show the probabilities", run: () => odds.control.click() },
      { keys: ["+", "="], does: "Zoom in", run: () => grid.zoomIn() },
      { keys: ["-"], does: "Zoom out", run: () => grid.zoomOut() },
      { keys: ["0"], does: "Show the whole cave", run: () => grid.fit() },
      { keys: ["f"], does: "Follow the agent", run: () => follow(!following) },
    ],
    include: (room) => grid.include(room),
    show(index, outcome) {
      [step, died] = [index, outcome === "died"];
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

function legend() {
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
    Object.entries(LEGEND).map(([status, text]) => entry(text, drawRoom([0, 0], plainLook(status)))),
    entry("trail", line("trail")),
    entry("plan", line("route")),
  );
}
