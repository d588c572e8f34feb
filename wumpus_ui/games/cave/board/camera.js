// Which part of a cave is in view, and the gestures that change it.

import { clamp } from "shell/dom.js";

export const GUTTER = 26; // pixels for the coordinates, at the left and below
const MARGIN = 6; // pixels at the right and above
const LARGEST = 150; // pixels a room
const DRAG = 6; // pixels that a pointer may slip in a click

export class Camera {
  centre = [1, 1];
  #zoom = 0; // the wanted pixels a room; 0 fits the whole cave
  #frame = { width: 1, height: 1 };

  constructor(cave) {
    this.cave = cave;
  }

  resize(width, height) {
    this.#frame = {
      width: Math.max(1, width - GUTTER - MARGIN),
      height: Math.max(1, height - GUTTER - MARGIN),
    };
    this.#lookAt(this.centre);
  }

  /** Pixels a room. */
  get scale() {
    return Math.min(LARGEST, Math.max(this.#zoom, this.#fitting));
  }

  get showsAll() {
    return this.#zoom <= this.#fitting;
  }

  get #fitting() {
    return Math.min(this.#frame.width / this.cave.width, this.#frame.height / this.cave.height);
  }

  /** Half the width and height of the view, in rooms. */
  get #reach() {
    return [this.#frame.width / this.scale / 2, this.#frame.height / this.scale / 2];
  }

  /** The rectangle of rooms that are at least partly in view. */
  get bounds() {
    const [[x, y], [dx, dy]] = [this.centre, this.#reach];
    return {
      left: Math.max(1, Math.round(x - dx)),
      right: Math.min(this.cave.width, Math.ceil(x + dx)),
      bottom: Math.max(1, Math.round(y - dy)),
      top: Math.min(this.cave.height, Math.ceil(y + dy)),
    };
  }

  toScreen([x, y]) {
    return [
      GUTTER + this.#frame.width / 2 + (x - this.centre[0]) * this.scale,
      MARGIN + this.#frame.height / 2 - (y - this.centre[1]) * this.scale,
    ];
  }

  toCave([left, top]) {
    const [x0, y0] = this.toScreen([0, 0]);
    return [(left - x0) / this.scale, (y0 - top) / this.scale];
  }

  pan(right, down) {
    this.#lookAt([this.centre[0] - right / this.scale, this.centre[1] + down / this.scale]);
  }

  /** Zoom to so many pixels a room, keeping one point of the cave where it is on the screen. */
  zoomTo(scale, point = this.centre) {
    const before = this.toScreen(point);
    this.#zoom = scale > this.#fitting ? Math.min(scale, LARGEST) : 0;
    const after = this.toScreen(point);
    this.pan(before[0] - after[0], before[1] - after[1]);
  }

  /** Move no further than it takes to have a room well inside the view. */
  include(room) {
    const slack = this.#reach.map((reach) => reach * 0.5);
    this.#lookAt(
      this.centre.map((at, axis) => clamp(at, room[axis] - slack[axis], room[axis] + slack[axis])),
    );
  }

  #lookAt(point) {
    this.centre = [this.cave.width, this.cave.height].map((size, axis) => {
      const reach = Math.min(this.#reach[axis], size / 2);
      return clamp(point[axis], 0.5 + reach, size + 0.5 - reach);
    });
  }
}

/** Report an element's clicks, drags, pinches and wheel as tap(point), pan(dx, dy) and zoom(factor, point). */
export function watchGestures(element, { tap, pan, zoom }) {
  const pointers = new Map();
  let dragging = false;
  let tapped = null; // the point of a press that was no drag

  const pointOf = ({ clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    dragging = pointers.size > 1;
  });
  element.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || (!dragging && distance(from, to) < DRAG)) return;
    const pivot = [...pointers.values()].find((point) => point !== from);
    dragging = true;
    pointers.set(event.pointerId, to);
    if (pivot) zoom(distance(to, pivot) / (distance(from, pivot) || 1), pivot);
    else pan(to[0] - from[0], to[1] - from[1]);
  });
  element.addEventListener("pointerup", (event) => {
    tapped = pointers.delete(event.pointerId) && !dragging ? pointOf(event) : null;
  });
  // A finger's click comes after its pointerup. If the page scrolled in between, it would press something else.
  element.addEventListener("click", () => {
    if (tapped) tap(tapped);
    tapped = null;
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), pointOf(event));
  });
}
