// The cave editor: paint or roll a cave, pick who plays it, and download its map.

import { onRefusal, post } from "shell/api.js";
import { button, clamp, dialog, fill, html, icon, svg } from "shell/dom.js";
import { Draft } from "wumpus/draft.js";
import { picture } from "wumpus/drawing.js";
import { Grid } from "wumpus/grid.js";
import { ARROWS, beside, contains, label } from "wumpus/rooms.js";

const BRUSHES = { pit: "Pit", wumpus: "Wumpus", gold: "Gold", explorer: "Start" };

export function createEditor({ setup, live }) {
  const draft = new Draft(setup.cave);
  const cursorMark = svg("g");
  const status = html("p", { class: "muted", role: "status" });
  const error = html("p", { class: "error", role: "alert" });
  let brush = "pit";
  let cursor = draft.start;

  const grid = new Grid({
    cave: draft,
    name: "The cave to edit. The arrow keys choose a room, and Enter paints it.",
    lookOf: (room) => ({ floor: "visited", art: draft.thingsIn(room) }),
    layers: [cursorMark],
    onDraw: () => fill(cursorMark, picture("chosen", cursor)),
    onChoose: paint,
  });
  grid.element.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) moveCursor(beside(draft, cursor, ARROWS[event.key]));
    else if (event.key === "Enter" || event.key === " ") paint(cursor);
    else return;
    event.preventDefault();
  });

  const brushes = Object.entries(BRUSHES).map(([id, name]) =>
    button([icon(id), name], () => pickBrush(id), { value: id }),
  );
  const size = { min: 1, max: live.max_size, onchange: resize };
  const [width, height] = [numberBox(draft.width, size), numberBox(draft.height, size)];
  const [pits, wumpuses, gold] = ["pits", "wumpuses", "gold"].map((kind) =>
    numberBox(setup.cave[kind].length),
  );
  const solvable = html("input", { type: "checkbox", checked: true });
  const [agent, rules] = [choice(live.agents, setup.agent), choice(live.rules, setup.rules)];

  function pickBrush(id) {
    brush = id;
    for (const each of brushes) each.setAttribute("aria-pressed", each.value === id);
  }

  function moveCursor(room) {
    cursor = room;
    grid.include(room);
    status.textContent = `${label(room)}: ${
      draft
        .thingsIn(room)
        .map((id) => BRUSHES[id])
        .join(", ") || "empty"
    }`;
  }

  function paint(room) {
    draft.paint(room, brush);
    moveCursor(room);
  }

  function resize() {
    draft.resize(...[width, height].map((box) => clamp(Math.round(box.value), 1, live.max_size)));
    showDraft();
  }

  function showDraft() {
    [width.value, height.value] = [draft.width, draft.height];
    grid.fit();
    moveCursor(contains(draft, cursor) ? cursor : draft.start);
  }

  function clear() {
    draft.load({ ...draft.toCave(), pits: [], wumpuses: [], gold: [] });
    showDraft();
  }

  async function roll() {
    const counts = { pits: Number(pits.value), wumpuses: Number(wumpuses.value), gold: Number(gold.value) };
    const { cave, seed } = await post("roll", {
      size: draft.width,
      ...counts,
      solvable: solvable.checked,
      rules: rules.value,
    });
    draft.load(cave);
    showDraft();
    status.textContent = `Rolled with seed ${seed}.`;
  }

  async function download() {
    const { text } = await post("map", { cave: draft.toCave() });
    html("a", {
      href: `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`,
      download: "cave.txt",
    }).click();
  }

  async function play() {
    await post("new", { cave: draft.toCave(), agent: agent.value, rules: rules.value });
    location.reload(); // the server's page now holds the new game
  }

  /** Make a click handler that shows the server's refusal, if there is one. */
  const reporting = (request) => () => {
    error.textContent = "";
    request().catch(onRefusal((message) => (error.textContent = message)));
  };

  const form = html(
    "div",
    { class: "settings" },
    html("h3", {}, "Paint: choose a room to add or remove"),
    row(brushes),
    row(field("Width", width), field("Height", height), button("Clear", clear)),
    html("h3", {}, "Or roll a square cave of that width"),
    row(field("Pits", pits), field("Wumpuses", wumpuses), field("Gold", gold)),
    row(html("label", {}, solvable, "Solvable"), button("Roll", reporting(roll))),
    html("h3", {}, "Then play it"),
    row(field("Agent", agent), field("Rules", rules)),
    row(button("Download map", reporting(download)), button("Play", reporting(play), { class: "primary" })),
    error,
  );
  const canvas = html(
    "div",
    { class: "canvas" },
    html("div", { class: "toolbar" }, status, html("span", {}, grid.buttons)),
    grid.element,
  );
  pickBrush(brush);
  moveCursor(cursor);
  return dialog({ title: "Cave editor", kind: "editor" }, html("div", {}, canvas, form));
}

const row = (...children) => html("div", { class: "row" }, children);

const field = (name, control) => html("label", { class: "field" }, html("span", {}, name), control);

const numberBox = (value, attributes) => html("input", { type: "number", min: 0, value, ...attributes });

const choice = (names, chosen) =>
  html(
    "select",
    {},
    names.map((name) => html("option", { selected: name === chosen }, name)),
  );
