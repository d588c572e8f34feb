// The smaller parts of the board: the KB's sentences, the percept, and the box for a query.

import { onRefusal } from "shell/api.js";
import { button, dialog, fill, html, icon, number, panel } from "shell/dom.js";
import { createList } from "shell/list.js";
import { postAbout } from "shell/tab.js";
import { label } from "wumpus/rooms.js";

export function createSentences(history, { atoms, period }) {
  const note = html("span");
  const entry = ([atom, meaning]) => [html("dt", {}, html("code", {}, atom)), html("dd", {}, meaning)];
  const atomKey = dialog(
    { title: "Atoms", kind: "atoms" },
    html("dl", {}, Object.entries(atoms).map(entry)),
    period && html("p", {}, `The Wumpuses move after every ${period} actions, and the next period begins.`),
  );
  const keyButton = button("Key", () => atomKey.showModal(), { title: "What the atoms mean" });
  let step = 0;

  function drawRow(i) {
    const { text, step: told } = history.sentences.values[i];
    const isNew = told === step;
    const when = html("span", { class: "ordinal", title: `Told at step ${told}` }, isNew ? "new" : told);
    return html(isNew ? "mark" : "div", { class: "sentence" }, when, html("code", {}, text));
  }

  const list = createList({ name: "Sentences", rowHeight: 21, drawRow });
  return {
    element: panel({ title: "Knowledge base", note: [note, keyButton], kind: "sentences" }, list.element),
    show(index) {
      step = index;
      const count = history.sentences.countAt(step);
      note.textContent = `${number(count)} sentences`;
      list.show(count, count - 1);
    },
  };
}

export function createPercept(history, setup) {
  const { frames } = history;
  const element = html("div", { class: "percept", role: "group", "aria-label": "Percept" });
  const senses = [...new Set(["stench", ...setup.senses])]; // in the textbook's order
  return {
    element,
    show(index) {
      const { room, heading, percept = [] } = frames[index];
      const lamp = (name) => {
        const sensed = percept.includes(name);
        return html(
          "span",
          { class: sensed ? "lamp sensed" : "lamp", "aria-hidden": !sensed && "true" },
          icon(name),
          name,
        );
      };
      const place = html("span", {}, html("b", {}, label(room)), ` facing ${heading}`);
      fill(
        element,
        html("p", {}, place, belongings(history, index), gauges(frames[index], index, setup, frames[0].memory?.period)),
        html("div", {}, senses.map(lamp)),
      );
    },
  };
}

function belongings(history, step) {
  const { arrows } = history.setup;
  return [
    html("span", { class: "gauge" }, icon("gold"), `gold held: ${history.goldHeld(step)}`),
    html("span", { class: "gauge" }, `arrows left: ${arrows === null ? "∞" : arrows - history.shots.countAt(step)}`),
  ];
}

/** What only some rules have: health, the things held that restore it, and the time until the Wumpuses move. */
function gauges({ health, held = {} }, step, { things, period }, firstPeriod = 1) {
  const gauge = (...content) => html("span", { class: "gauge" }, content);
  const meter = { max: 100, low: 30, high: 60, optimum: 100, value: health, "aria-label": "Health" };
  const cure = ({ id, kind }) => gauge(icon(id), `${kind} held: ${held[kind] ?? 0}`);
  const wait = period && period - (step % period);
  const current = firstPeriod + Math.floor(step / period);
  return [
    health !== undefined && gauge(html("meter", meter), `health ${health}%`),
    things.filter(({ heals }) => heals).map(cure),
    wait && gauge(icon("wumpus"), `period ${current}: Wumpuses move in ${wait}`),
  ];
}

/** Make the query box. `onAnswer(answer, step)` gets each verdict, with the step that it was asked at. */
export function createQuery(player, shownTry, onAnswer) {
  const input = html("input", {
    type: "text",
    "aria-label": "Query",
    placeholder: "P2,2 | P3,1",
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onkeydown: ({ key }) => key === "Escape" && input.blur(),
    oninput: clearError,
  });
  const error = html("pre", { class: "error", role: "alert" });
  let askedAt = null; // the step of the last query

  function clearError() {
    error.textContent = "";
  }

  function onsubmit(event) {
    event.preventDefault();
    player.pause();
    const frame = player.index;
    askedAt = frame;
    clearError();
    postAbout(player.live, "ask", { try: shownTry?.number, frame, query: input.value })
      .then((answer) => onAnswer(answer, frame))
      .catch(onRefusal((message) => (error.textContent = message)));
  }

  const form = html("form", { onsubmit }, input, html("button", {}, "Ask"));
  return {
    element: panel({ title: "Ask the KB", kind: "query" }, form, error),
    keys: [{ keys: ["/"], does: "Type a query (Esc leaves the box)", run: () => input.focus() }],
    clearError,
    show: (index) => index !== askedAt && clearError(),
  };
}
