// The smaller parts of the board: the KB's sentences, the percept, and the box for a query.

import { onRefusal, post } from "shell/api.js";
import { fill, html, icon, number, panel } from "shell/dom.js";
import { createList } from "shell/list.js";
import { label } from "wumpus/rooms.js";

const SENSES = ["stench", "breeze", "glitter", "bump", "scream"];

export function createSentences(history) {
  const note = html("span");
  let step = 0;

  function drawRow(i) {
    const { text, step: told } = history.sentences.values[i];
    const isNew = told === step;
    const when = html("span", { class: "ordinal", title: `Told at step ${told}` }, isNew ? "new" : told);
    return html(isNew ? "mark" : "div", { class: "sentence" }, when, html("code", {}, text));
  }

  const list = createList({ name: "Sentences", rowHeight: 21, drawRow });
  return {
    element: panel({ title: "Knowledge base", note, kind: "sentences" }, list.element),
    show(index) {
      step = index;
      const count = history.sentences.countAt(step);
      note.textContent = `${number(count)} sentences`;
      list.show(count, count - 1);
    },
  };
}

export function createPercept({ frames }) {
  const element = html("div", { class: "percept", role: "group", "aria-label": "Percept" });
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
      fill(element, html("p", {}, html("b", {}, label(room)), ` facing ${heading}`), SENSES.map(lamp));
    },
  };
}

/** Make the query box. `onAnswer(answer, step)` gets each verdict, with the step that it was asked at. */
export function createQuery(player, onAnswer) {
  const input = html("input", {
    type: "text",
    "aria-label": "Query",
    placeholder: "P2,2 | P3,1",
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onkeydown: ({ key }) => key === "Escape" && input.blur(),
  });
  const error = html("pre", { class: "error", role: "alert" });

  function onsubmit(event) {
    event.preventDefault();
    player.pause();
    const frame = player.index;
    error.textContent = "";
    post("ask", { id: player.live.id, frame, query: input.value })
      .then((answer) => onAnswer(answer, frame))
      .catch(onRefusal((message) => (error.textContent = message)));
  }

  const form = html("form", { onsubmit }, input, html("button", {}, "Ask"));
  return {
    element: panel({ title: "Ask the KB", kind: "query" }, form, error),
    keys: [{ keys: ["/"], does: "Type a query (Esc leaves the box)", run: () => input.focus() }],
  };
}
