// The workbench's board is its views. Each has a `title`, may have `controls`, and turns a reply into elements with `draw`.
// `bench.work` is the student's work, and `bench.run(changes, more)` changes it and asks again.

import { button, clamp, fill, html } from "shell/dom.js";
import { drawBlocks, words } from "workbench/blocks.js";
import { createEditor } from "workbench/editor.js";
import { openButton } from "workbench/files.js";
import { drawProof } from "workbench/proof.js";
import { movesOf, writeMoves } from "workbench/work.js";

const drawDocument = (reply) => (reply.parents ? drawProof(reply).element : drawBlocks(reply.blocks));

export const select = (label, options, onchange) =>
  html(
    "select",
    { "aria-label": label, onchange: (event) => onchange(event.target.value) },
    Object.entries(options).map(([value, text]) => html("option", { value }, text)),
  );

export const createBoard = (bench, procedures) => ({
  ask: { title: "Verdict", draw: drawDocument },
  table: { title: "Truth table", draw: drawDocument },
  cnf: { title: "CNF", draw: drawDocument },
  steps: createSteps(bench, procedures),
  build: createBuilder(bench),
  grade: createGrader(bench),
});

function createSteps(bench, procedures) {
  let units = [];
  const method = select("Procedure", procedures, (value) => bench.run({ method: value }));
  const reseed = button("Another seed", () => bench.run({ seed: `${Math.floor(Math.random() * 1e6)}` }));
  const slider = html("input", { type: "range", min: 1, "aria-label": "Step", oninput: () => go(0) });
  const position = html("span", { class: "position", "aria-live": "polite" });

  function go(by) {
    const shown = clamp(Number(slider.value) + by, 1, units.length);
    slider.value = shown;
    position.textContent = units.length ? `${shown} of ${units.length}` : "";
    units.forEach((unit, n) => {
      unit.hidden = n >= shown;
      unit.classList.toggle("latest", n === shown - 1);
    });
    if (by || document.activeElement === slider) units[shown - 1]?.scrollIntoView({ block: "nearest" });
  }

  const next = button("Next", () => go(1), { class: "primary" });
  return {
    title: "Step by step",
    controls: [
      method,
      reseed,
      button("Back", () => go(-1)),
      next,
      button("All", () => go(Infinity)),
      slider,
      position,
    ],
    go,
    prepare() {
      method.value = bench.work.method;
      reseed.hidden = method.value !== "walksat";
      units = [];
      go(0);
    },
    draw({ blocks }) {
      const element = html("div", { class: "stepped" }, drawBlocks(blocks));
      units = [...element.querySelectorAll(".unit")];
      Object.assign(slider, { max: units.length, value: 1 });
      go(0);
      return element;
    },
  };
}

function createBuilder(bench) {
  let lines = [];
  let first = null;
  let inList = false; // whether the focus is to return to the list
  const advice = html("div", { class: "advice", role: "status" });
  const replay = (moves) => bench.run({ moves: writeMoves(moves) });

  function choose(number) {
    if (first !== null) {
      inList = true;
      return bench.run({}, { pair: [first, number] });
    }
    first = number;
    lines[number - 1].setAttribute("aria-pressed", true);
    fill(advice, `Resolve clause ${number} with which?`);
  }

  function adviceOn({ refusal, hint, choices, pair, verdict }) {
    const take = (choice) => () => {
      inList = true;
      replay([...movesOf(bench.work), [...pair, choice]]);
    };
    if (refusal) return html("span", { class: "error" }, refusal[0].toUpperCase() + refusal.slice(1));
    if (hint)
      return hint[0] === hint[1]
        ? `Choose clause ${hint[0]} twice.`
        : `Try clauses ${hint[0]} and ${hint[1]}.`;
    if (!choices) return !verdict && "Choose two clauses to resolve, until you reach the empty clause.";
    return [
      "Which result?",
      choices.map(([clause, reason], n) =>
        button([words(clause), html("small", {}, words(reason))], take(n)),
      ),
    ];
  }

  return {
    title: "Prove it yourself",
    controls: [
      button("Hint", () => bench.run({}, { hint: true })),
      button("Undo", () => replay(movesOf(bench.work).slice(0, -1))),
      button("Start again", () => replay([])),
      advice,
    ],
    prepare() {
      first = null;
      fill(advice);
    },
    draw(reply) {
      const proof = drawProof(reply, choose);
      lines = proof.lines;
      bench.change({ moves: writeMoves(reply.moves) });
      fill(advice, adviceOn(reply));
      for (const number of reply.hint ?? []) lines[number - 1].classList.add("hinted");
      if (inList) queueMicrotask(() => (advice.querySelector("button") ?? lines.at(-1)).focus());
      inList = false;
      return proof.element;
    },
  };
}

function createGrader(bench) {
  const placeholder =
    "Paste a resolution proof, such as\n1. ~Rain | Wet   premise\n2. Rain   premise\n3. Wet   resolve 1, 2";
  const editor = createEditor({
    label: "Your proof",
    placeholder,
    oninput: (proof) => bench.edit({ proof }),
  });
  return {
    title: "Grade a proof",
    editor,
    controls: [
      editor.element,
      button("Grade", () => bench.run(), { class: "primary" }),
      openButton("Open a proof", (proof) => bench.load({ ...bench.work, proof }), bench.complain),
    ],
    idle: () => !bench.work.proof.trim(),
    draw: drawDocument,
  };
}
