// A list of any length, of which only the rows in view exist.

import { clamp, fill, html } from "shell/dom.js";

const SPARE_ROWS = 3; // drawn beyond each edge

/** Make a list whose rows are all `rowHeight` pixels high. `drawRow(i)` returns the content of one. */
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

  function draw() {
    drawnAt = element.scrollTop;
    const first = clamp(Math.floor(drawnAt / rowHeight) - SPARE_ROWS, 0, length);
    const count = Math.min(Math.ceil(element.clientHeight / rowHeight) + 2 * SPARE_ROWS, length - first);
    const item = (i) =>
      html("div", { role: "listitem", "aria-posinset": i + 1, "aria-setsize": length }, drawRow(i));
    if (rows.contains(document.activeElement)) element.focus({ preventScroll: true });
    rows.style.paddingTop = `${first * rowHeight}px`;
    fill(
      rows,
      Array.from({ length: count }, (_, i) => item(first + i)),
    );
  }

  function onscroll() {
    if (element.scrollTop !== drawnAt) draw();
  }

  /** Give the list a length, and scroll no further than it takes to bring a row, and the one before, into view. */
  function show(newLength, row) {
    [length, anchor] = [newLength, row];
    rows.style.paddingTop = 0;
    rows.style.height = `${length * rowHeight}px`;
    const [atFoot, belowHead] = [(row + 1) * rowHeight - element.clientHeight, (row - 1) * rowHeight];
    element.scrollTop = clamp(element.scrollTop, atFoot, belowHead);
    draw();
  }

  rows.style.setProperty("--row", `${rowHeight}px`);
  new ResizeObserver(() => requestAnimationFrame(() => show(length, anchor))).observe(element);
  return { element, show };
}
