// The cave editor: paint or roll a cave, pick who plays it, and download its map.

import { onRefusal, post } from "shell/api.js";
import { button, clamp, dialog, fill, html, icon, svg } from "shell/dom.js";
import { save } from "shell/files.js";
import { beginGame, recall, remember } from "shell/tab.js";
import { Draft } from "wumpus/draft.js";
import { picture, point } from "wumpus/drawing.js";
import { Grid } from "wumpus/grid.js";
import { restartButtons } from "wumpus/restart.js";
import { ARROWS, beside, contains, facing, label } from "wumpus/rooms.js";

const brushName = (id) => (id === "explorer" ? "Start" : id[0].toUpperCase() + id.slice(1));

export function createEditor({ setup, live }, played) {
  const kept = recall("drawing"); // one that has not been played yet
  const cave = kept?.cave ?? played;
  const draft = new Draft(cave);
  const cursorMark = svg("g");
  const status = html("p", { class: "muted", role: "status" });
  const error = html("p", { class: "error", role: "alert" });
  let brush = "pit";
  let cursor = draft.start;

  const grid = new Grid({
    cave: draft,
    name: "The cave to edit. The arrow keys choose a room, and Enter paints it.",
    lookOf: (room) => ({ floor: "visited", things: draft.thingsIn(room) }),
    layers: [cursorMark],
    onDraw() {
      const pointer = `translate(${point(draft.start)}) ${facing(live.rules[rules.value].heading)}`;
      fill(cursorMark, svg("use", { href: "#pointer", transform: pointer }), picture("chosen", cursor));
    },
    onChoose: paint,
  });
  grid.element.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) moveCursor(beside(draft, cursor, ARROWS[event.key]));
    else if (event.key === "Enter" || event.key === " ") paint(cursor);
    else return;
    event.preventDefault();
  });

  const brushes = html("div", { class: "row brushes" });
  const stack = numberBox(1, { min: 1, max: live.max_stack });
  const stackField = field("Stack of", stack);
  const size = { min: 1, max: live.max_size, onchange: resize };
  const [width, height] = [numberBox(draft.width, size), numberBox(draft.height, size)];
  const [pits, wumpuses, gold] = ["pits", "wumpuses", "gold"].map((kind) =>
    numberBox(cave[kind]?.length ?? 0),
  );
  const solvable = html("input", { type: "checkbox", checked: true });
  const [agent, rules] = [choice(live.agents, setup.agent), choice(Object.keys(live.rules), kept?.rules ?? setup.rules)];
  rules.addEventListener("change", followRules);

  function clearError() {
    error.textContent = "";
  }

  function keep() {
    clearError();
    remember("drawing", { cave: draft.toCave(), rules: rules.value });
  }

  /** Offer a brush for each thing that the chosen rules have. */
  function followRules() {
    draft.things = live.rules[rules.value].things;
    const ids = [...draft.things.map(({ id }) => id), "explorer"];
    fill(
      brushes,
      ids.map((id) => button([icon(id), brushName(id)], () => pickBrush(id), { value: id })),
    );
    stackField.hidden = !draft.things.some(({ stacks }) => stacks);
    pickBrush(ids.includes(brush) ? brush : ids[0]);
    moveCursor(cursor);
  }

  function pickBrush(id) {
    brush = id;
    for (const each of brushes.children) each.setAttribute("aria-pressed", each.value === id);
    stack.disabled = !draft.things.some((thing) => thing.id === id && thing.stacks);
  }

  function moveCursor(room) {
    cursor = room;
    grid.include(room);
    status.textContent = `${label(room)}: ${
      draft
        .thingsIn(room)
        .map(({ id, count }) => brushName(id) + (count > 1 ? ` ×${count}` : ""))
        .join(", ") || "empty"
    }`;
  }

  function paint(room) {
    stack.value = clamp(Math.round(stack.value), 1, live.max_stack);
    draft.paint(room, brush, stack.disabled ? 1 : Number(stack.value));
    keep();
    moveCursor(room);
  }

  function resize() {
    draft.resize(...[width, height].map((box) => clamp(Math.round(box.value), 1, live.max_size)));
    showDraft();
  }

  function showDraft() {
    keep();
    [width.value, height.value] = [draft.width, draft.height];
    grid.fit();
    moveCursor(contains(draft, cursor) ? cursor : draft.start);
  }

  function clear() {
    draft.load({ width: draft.width, height: draft.height, start: draft.start });
    showDraft();
  }

  function roll() {
    const counts = { pits: Number(pits.value), wumpuses: Number(wumpuses.value), gold: Number(gold.value) };
    return fetchCave("roll", { size: draft.width, ...counts, solvable: solvable.checked });
  }

  async function fetchCave(call, request) {
    status.textContent = "Rolling…";
    const rolled = await post(call, { ...request, rules: rules.value }).finally(() => moveCursor(cursor));
    draft.load(rolled.cave);
    showDraft();
    status.textContent = `Rolled with seed ${rolled.seed}.`;
  }

  async function download() {
    const { text } = await post("map", { cave: draft.toCave() });
    save("cave.txt", text);
  }

  function play() {
    const request = { cave: draft.toCave(), agent: agent.value, rules: rules.value };
    return beginGame(live, "new", request, () => remember("drawing", null));
  }

  /** Make a click handler that shows the server's refusal, if there is one. One request runs at a time. */
  const reporting = (request) => () => {
    if (form.ariaBusy === "true") return;
    clearError();
    setBusy(true);
    request()
      .catch(onRefusal((message) => (error.textContent = message)))
      .finally(() => setBusy(false));
  };

  function setBusy(busy) {
    form.ariaBusy = String(busy);
    for (const each of form.querySelectorAll(".row:not(.brushes) > button")) each.ariaDisabled = String(busy);
  }

  const form = html(
    "div",
    { class: "settings" },
    row(
      field("Rules", rules),
      button(
        "Random cave",
        reporting(() => fetchCave("draw")),
        { title: "Roll a cave as these rules draw theirs" },
      ),
    ),
    html("h3", {}, "Paint: choose a room to add or remove"),
    brushes,
    row(field("Width", width), field("Height", height), stackField, button("Clear", reporting(async () => clear()))),
    html("h3", {}, "Or roll a square cave of that width"),
    row(field("Pits", pits), field("Wumpuses", wumpuses), field("Gold", gold)),
    row(html("label", {}, solvable, "Solvable"), button("Roll", reporting(roll))),
    html("h3", {}, "Then play it"),
    row(field("Agent", agent)),
    row(button("Download map", reporting(download)), button("Play", reporting(play), { class: "primary" })),
    html("h3", {}, "Or play without looking"),
    row(restartButtons(live, reporting, () => ({ rules: rules.value }))),
    error,
  );
  const canvas = html(
    "div",
    { class: "canvas" },
    html("div", { class: "toolbar" }, status, html("span", {}, grid.buttons)),
    grid.element,
  );
  followRules();
  const element = dialog({ title: "Cave editor", kind: "editor" }, html("div", {}, canvas, form));
  for (const event of ["input", "close"]) element.addEventListener(event, clearError);
  return element;
}

export const row = (...children) => html("div", { class: "row" }, children);

export const field = (name, control) => html("label", { class: "field" }, html("span", {}, name), control);

const numberBox = (value, attributes) => html("input", { type: "number", min: 0, value, ...attributes });

export const choice = (names, chosen) =>
  html(
    "select",
    {},
    names.map((name) => html("option", { selected: name === chosen }, name)),
  );
