// The workbench's board is its views. Each has a `title`, may have `controls`, and turns a reply into elements with `draw`.
// `bench.work` is the student's work, and `bench.run(changes, more)` changes it and asks again.

import { button, clamp, fill, html } from "shell/dom.js";
import { drawBlocks, words } from "workbench/blocks.js";
import { createEditor } from "workbench/editor.js";
import { openButton } from "workbench/files.js";
import { createHints } from "workbench/hints.js";
import { drawProof } from "workbench/proof.js";
import { wholeNumber, writeMoves } from "workbench/work.js";

const drawDocument = (reply) => (reply.parents ? drawProof(reply).element : drawBlocks(reply.blocks));

export const select = (label, options, onchange) =>
  html(
    "select",
    { "aria-label": label, onchange: (event) => onchange(event.target.value) },
    Object.entries(options).map(([value, text]) => html("option", { value }, text)),
  );

export const createBoard = (bench, procedures) => ({
  ask: { title: "Verdict", draw: (reply) => drawVerdict(reply, bench) },
  table: { title: "Truth table", draw: drawDocument },
  cnf: { title: "CNF", draw: drawDocument },
  steps: createSteps(bench, procedures),
  build: createBuilder(bench),
  grade: createGrader(bench),
  explain: createHints(bench),
  models: { title: "Models", draw: drawDocument },
});

/** Each answer to a query with variables leads to its proof, and the proof leads back. */
function drawVerdict(reply, bench) {
  const lead = (title, answer) => button(title, () => bench.run({ answer }));
  const drawn = drawDocument(reply);
  if (reply.chosen) return [html("p", {}, lead("All answers", "")), drawn];
  if (reply.answers)
    drawn[0].querySelectorAll("tr").forEach((row, n) => {
      row.append(html("td", {}, lead("Show the proof", `${n + 1}`)));
    });
  return drawn;
}

function createSteps(bench, procedures) {
  let units = [];
  const method = select("Procedure", procedures, (value) => bench.run({ method: value, step: "1" }));
  const reseed = button("Another seed", () =>
    bench.run({ seed: `${Math.floor(Math.random() * 1e6)}`, step: "1" }),
  );
  const slider = html("input", { type: "range", min: 1, "aria-label": "Step", oninput: () => go(0) });
  const position = html("span", { class: "position", "aria-live": "polite" });

  function go(by) {
    const shown = clamp(Number(slider.value) + by, 1, units.length);
    slider.value = shown;
    if (units.length) bench.change({ step: `${shown}` });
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
      Object.assign(slider, { max: units.length, value: wholeNumber(bench.work.step) });
      go(0);
      queueMicrotask(() => element.querySelector(".latest")?.scrollIntoView({ block: "nearest" }));
      return element;
    },
  };
}

function createBuilder(bench) {
  let lines = [];
  let first = null;
  let inList = false; // whether the focus is to return to the list
  const advice = html("div", { class: "advice", role: "status" });

  function startAgain() {
    if (bench.work.moves) bench.setAside("Start again");
    bench.run({ moves: "", basis: "" });
  }

  function undo() {
    if (!bench.work.moves && history.state?.action === "Start again") history.back();
    else bench.run({}, { undo: true });
  }

  /** Steps that do not fit a changed text are kept, unseen, until the student goes on without them. */
  function keep({ moves, added, left_out }) {
    if (left_out && !added) return;
    if (left_out || added < 0) bench.setAside(added < 0 ? "Undo" : "Prove it yourself");
    bench.change({ moves: writeMoves(moves), basis: "" });
  }

  function noteOn({ left_out, added }) {
    if (!left_out || added) return null;
    const steps = left_out === 1 ? "1 step of your proof does" : `${left_out} steps of your proof do`;
    const earlier = Object.fromEntries(new URLSearchParams(bench.work.basis));
    const restore = button("Bring back the earlier text", () => {
      bench.setAside("Bring back the earlier text");
      bench.load({ ...bench.work, ...earlier, basis: "" });
    });
    return html("p", { class: "notice" }, `${steps} not fit these clauses. `, restore);
  }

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
      bench.run({}, { pair, choice });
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
      button("Undo", undo),
      button("Start again", startAgain),
      advice,
    ],
    prepare() {
      first = null;
      fill(advice);
    },
    draw(reply) {
      const proof = drawProof(reply, choose);
      lines = proof.lines;
      keep(reply);
      fill(advice, adviceOn(reply));
      for (const number of reply.hint ?? []) lines[number - 1].classList.add("hinted");
      if (inList) queueMicrotask(() => (advice.querySelector("button") ?? lines.at(-1)).focus());
      inList = false;
      return [noteOn(reply), proof.element];
    },
  };
}

function createGrader(bench) {
  const placeholder =
    "Type a resolution proof or a derivation, such as\n1. Rain -> Wet   PR\n2. Rain   PR\n3. Wet   ->E 1, 2";
  const editor = createEditor({
    label: "Your proof",
    placeholder,
    oninput: (proof) => bench.edit({ proof }),
  });
  function open(proof) {
    if (bench.work.proof.trim()) bench.setAside("Open a proof");
    bench.load({ ...bench.work, proof });
  }

  return {
    title: "Grade a proof",
    editor,
    controls: [
      editor.element,
      button("Grade", () => bench.run(), { class: "primary" }),
      button("Hint", () => bench.run({}, { hint: true })),
      openButton("Open a proof", open, bench.complain, { proof: true }),
    ],
    idle: ({ hint }) => !hint && !bench.work.proof.trim(),
    draw: drawDocument,
  };
}
