// A proof as a list beside its graph. Pointing at a step in either, or moving to it, lights its premises in both.

import { button, clamp, html } from "shell/dom.js";
import { drawBlocks, words } from "workbench/blocks.js";
import { drawGraph } from "workbench/graph.js";

const MAX_DRAWN = 200; // steps

/** With `choose`, a press on a step calls it with the step's number. */
export function drawProof({ blocks: [{ caption, rows }, ...notes], parents }, choose) {
  const lines = rows.map(([clause, reason], n) =>
    button(
      [
        html("span", { class: "ordinal" }, n + 1),
        html("span", {}, words(clause)),
        html("small", {}, words(reason)),
      ],
      () => press(n),
      {
        tabindex: n ? -1 : 0,
        onfocus: () => enter(n),
        onpointerenter: () => light(n),
        onkeydown: (event) => move(event, n),
      },
    ),
  );
  const drawn = rows.length > 0 && rows.length <= MAX_DRAWN && parents.some((each) => each.length);
  const graph = drawn ? drawGraph(rows, parents) : null;
  graph?.nodes.forEach((node, n) => {
    node?.addEventListener("pointerenter", () => light(n));
    node?.addEventListener("click", () => press(n));
  });

  function press(n) {
    lines[n].focus();
    choose?.(n + 1);
  }

  function enter(n) {
    for (const line of lines) line.tabIndex = line === lines[n] ? 0 : -1;
    light(n);
  }

  function light(step) {
    lines.forEach((line, n) => {
      const role = n === step ? "step" : parents[step].includes(n + 1) ? "premise" : "";
      for (const element of [line, graph?.nodes[n]]) element?.setAttribute("data-lit", role);
      for (const edge of graph?.edges[n] ?? []) edge.classList.toggle("lit", n === step);
    });
  }

  function move(event, n) {
    const to = { ArrowUp: n - 1, ArrowDown: n + 1, Home: 0, End: lines.length }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    lines[clamp(to, 0, lines.length - 1)].focus();
  }

  if (lines.length) light(lines.length - 1);
  const list = html(
    "ol",
    {},
    lines.map((line) => html("li", {}, line)),
  );
  const element = html(
    "div",
    { class: "refutation" },
    html("div", {}, html("h3", {}, words(caption)), list, drawBlocks(notes)),
    graph?.element,
  );
  return { element, lines };
}
