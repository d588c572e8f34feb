// The view Explain. Each hint shows one more step, and writes its conclusions into the tables.

import { button, clamp, fill, html } from "shell/dom.js";
import { drawBlocks, words } from "workbench/blocks.js";
import { wholeNumber } from "workbench/work.js";

const ALL = 999999;

export function createHints(bench) {
  let reply = null;
  let cells = new Map(); // each by its name, such as Row(3)
  let hints = 0;
  const latest = html("div", { class: "hint", "aria-live": "polite" });
  const earlier = html("div", { class: "earlier" });
  const position = html("span", { class: "muted" });

  function go(by) {
    if (!reply || latest.closest("[inert]")) return; // the text has changed since
    const wanted = clamp(hints + by, 0, ALL);
    const found = reply.steps.length - reply.given;
    if (wanted > found && !reply.ending) {
      bench.run({ hints: `${wanted}` });
      return;
    }
    hints = Math.min(wanted, found);
    bench.change({ hints: `${hints}` });
    show(reply.steps.slice(0, reply.given + hints), hints === found ? reply.ending : null);
  }

  function show(steps, ending) {
    const last = hints ? steps.at(-1) : null;
    const filled = new Map(steps.flatMap((step) => Object.entries(step.fills)));
    for (const [name, cell] of cells) {
      fill(cell, words(filled.get(name) ?? ""));
      cell.classList.toggle("new", Object.hasOwn(last?.fills ?? {}, name));
      cell.classList.toggle("used", last?.uses.includes(name) ?? false);
    }
    const parts = ending ? [...steps, ending] : steps;
    const newest = [last, ending].filter(Boolean);
    const draw = (part) => drawBlocks(part.blocks);
    fill(latest, newest.length ? newest.flatMap(draw) : html("p", {}, "Press Hint for the next step."));
    fill(earlier, parts.filter((part) => !newest.includes(part)).reverse().flatMap(draw));
    position.textContent = `${steps.length} ${steps.length === 1 ? "step" : "steps"}`;
    // A copy has only the steps that are shown.
    for (const form of ["markdown", "latex"]) reply[form] = parts.map((part) => part[form]).join("\n\n");
  }

  return {
    title: "Explain",
    controls: [
      button("Back", () => go(-1)),
      button("Hint", () => go(1), { class: "primary" }),
      button("All", () => go(ALL)),
      position,
    ],
    go,
    prepare() {
      reply = null;
      position.textContent = "";
    },
    draw(answer) {
      const sheet = html("div", { class: "grids" }, drawBlocks(answer.blocks));
      cells = new Map([...sheet.querySelectorAll("td + td")].map((cell) => [cell.textContent, cell]));
      reply = answer;
      hints = wholeNumber(bench.work.hints);
      const steps = html("div", {}, latest, earlier);
      go(0);
      return html("div", { class: "explained" }, cells.size > 0 && sheet, steps);
    },
  };
}
