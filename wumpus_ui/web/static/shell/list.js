// A list of any length, of which only the rows in view exist.

import { clamp, fill, html } from "shell/dom.js";

const SPARE_ROWS = 3; // drawn beyond each edge
const MOST_DRAWS = 4; // to find a row among others whose heights are not known yet

/** Make a list whose rows are at least `rowHeight` pixels high. `drawRow(i)` returns the content of one. */
export function createList({ name, rowHeight, drawRow }) {
  const rows = html("div", { role: "list" });
  const element = html(
    "div",
    { class: "list", tabindex: 0, role: "group", "aria-label": name, onscroll },
    rows,
  );
  let length = 0;
  let drawnAt = 0;
  let anchor = 0;
  const extras = new Map(); // by how much each row that wraps is higher. It is known once the row is drawn

  function topOf(row) {
    let top = row * rowHeight;
    for (const [other, extra] of extras) if (other < row) top += extra;
    return top;
  }

  function rowAt(y) {
    let [low, high] = [0, length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      [low, high] = topOf(middle) <= y ? [middle, high] : [low, middle];
    }
    return low;
  }

  /** Draw the rows in view. Say whether any turned out to have another height than was thought. */
  function draw() {
    const uppermost = rowAt(element.scrollTop);
    const [first, offset] = [Math.max(uppermost - SPARE_ROWS, 0), element.scrollTop - topOf(uppermost)];
    const expected = topOf(length);
    const count = Math.min(Math.ceil(element.clientHeight / rowHeight) + 2 * SPARE_ROWS, length - first);
    const item = (i) =>
      html("div", { role: "listitem", "aria-posinset": i + 1, "aria-setsize": length }, drawRow(i));
    if (rows.contains(document.activeElement)) element.focus({ preventScroll: true });
    rows.style.paddingTop = `${topOf(first)}px`;
    fill(
      rows,
      Array.from({ length: count }, (_, i) => item(first + i)),
    );
    [...rows.children].forEach(({ offsetHeight }, i) => {
      if (offsetHeight > rowHeight) extras.set(first + i, offsetHeight - rowHeight);
      else extras.delete(first + i);
    });
    const changed = topOf(length) !== expected;
    if (changed) {
      rows.style.height = `${topOf(length)}px`;
      element.scrollTop = topOf(uppermost) + offset;
    }
    drawnAt = element.scrollTop;
    return changed;
  }

  function onscroll() {
    if (element.scrollTop !== drawnAt) draw();
  }

  /** Give the list a length, and scroll no further than it takes to bring a row, and the one before, into view. */
  function show(newLength, row) {
    [length, anchor] = [newLength, row];
    rows.style.paddingTop = 0;
    rows.style.height = `${topOf(length)}px`;
    for (let tries = 0; tries < MOST_DRAWS; tries++) {
      element.scrollTop = clamp(element.scrollTop, topOf(row + 1) - element.clientHeight, topOf(row - 1));
      if (!draw()) break;
    }
  }

  rows.style.setProperty("--row", `${rowHeight}px`);
  new ResizeObserver(() => requestAnimationFrame(() => show(length, anchor))).observe(element);
  return { element, show };
}
