// A proof as a graph: each step stands below its premises.

import { html, svg } from "shell/dom.js";
import { bare } from "workbench/blocks.js";

const LETTER = 7.3; // pixels, as all of these are
const HEIGHT = 26;
const LEVEL = 58;
const GAP = 14;
const LONGEST = 44; // characters of a label

const inUse = ({ above, below }) => above.length + below.length > 0;

/** Give the picture, and for each step its node, if it is in use, and the edges from its premises. */
export function drawGraph(rows, parents) {
  const boxes = rows.map(([clause], n) => {
    const text = bare(clause);
    const label = `${n + 1}. ${text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text}`;
    return { text, label, width: label.length * LETTER + 16, above: [], below: [] };
  });
  boxes.forEach((box, n) => {
    box.above = parents[n].map((number) => boxes[number - 1]);
    for (const parent of box.above) parent.below.push(box);
  });
  const { width, height } = place(boxes.filter(inUse));
  const nodes = boxes.map((box) =>
    !inUse(box)
      ? null
      : svg(
          "g",
          { class: box.above.length ? "node derived" : "node", transform: `translate(${box.x} ${box.y})` },
          svg("title", {}, box.text),
          svg("rect", { x: -box.width / 2, width: box.width, height: HEIGHT, rx: box.above.length ? 13 : 4 }),
          svg("text", { y: 17 }, box.label),
        ),
  );
  const edges = boxes.map(({ x, y, above }) =>
    above.map((from) =>
      svg("path", { d: `M${from.x} ${from.y + HEIGHT}C${from.x} ${y - 8} ${x} ${y - 24} ${x} ${y}` }),
    ),
  );
  const viewBox = `${-width / 2} -4 ${width} ${height + 8}`;
  const picture = svg("svg", { viewBox, role: "img", "aria-label": "The proof as a graph" }, edges, nodes);
  const element = html("figure", { class: "graph" }, picture);
  element.style.setProperty("--width", `${width}px`);
  return { element, nodes, edges };
}

/** A premise stands just above its first use, which keeps the rows short. Each row is centred. */
function place(boxes) {
  for (const box of boxes) box.level = Math.max(-1, ...box.above.map(({ level }) => level)) + 1;
  for (const box of boxes) {
    if (!box.above.length && box.below.length)
      box.level = Math.min(...box.below.map(({ level }) => level)) - 1;
  }
  const depth = Math.max(...boxes.map(({ level }) => level));
  const middle = (box) => box.above.reduce((sum, { x }) => sum + x, 0) / box.above.length;
  const firstUse = (box) => boxes.indexOf(box.below[0]);
  let widest = 0;
  for (let level = 0; level <= depth; level++) {
    const here = boxes.filter((box) => box.level === level);
    const row = here.filter((box) => box.above.length).sort((a, b) => middle(a) - middle(b));
    for (const premise of here.filter((box) => !box.above.length)) {
      const partner = row.findLastIndex((box) => firstUse(box) === firstUse(premise));
      row.splice(partner < 0 ? row.length : partner + 1, 0, premise);
    }
    const width = row.reduce((sum, box) => sum + box.width + GAP, 0);
    let left = -width / 2;
    for (const box of row) {
      Object.assign(box, { x: left + (box.width + GAP) / 2, y: level * LEVEL });
      left += box.width + GAP;
    }
    widest = Math.max(widest, width);
  }
  return { width: widest, height: depth * LEVEL + HEIGHT };
}
