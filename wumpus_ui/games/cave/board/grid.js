// A cave that pans and zooms, for the board and the editor. Only the rooms in view are drawn.

import { fill, html, iconButton, svg } from "shell/dom.js";
import { Camera, GUTTER, watchGestures } from "wumpus/camera.js";
import { drawFromAfar, drawRoom } from "wumpus/drawing.js";
import { contains, key, roomsIn } from "wumpus/rooms.js";

const DETAILED = 26; // pixels a room, below which the pictures give way to shapes
const COMFORTABLE = 44;
const ZOOM_STEP = 1.4;

export class Grid {
  #tiles = svg("g");
  #afar = svg("g");
  #scene = svg("g");
  #axes = svg("g", { class: "axes" });
  #drawn = new Map(); // by room: its element, and the look that it was drawn with
  #drawPending = false;
  #measured = false;
  #focus = null; // a room to keep in view when the scale or the size changes

  /**
   * `lookOf(room)` says how a room looks. `layers` lie over the rooms, and `onDraw(rooms, detailed)` updates
   * them for the rooms in view. `onChoose(room)` and `onPan()` report what the user does.
   */
  constructor({ cave, name, lookOf, layers, onDraw, onChoose, onPan }) {
    Object.assign(this, { lookOf, onDraw, camera: new Camera(cave) });
    fill(this.#scene, this.#afar, this.#tiles, layers);
    const drawing = svg("svg", { "aria-hidden": "true" }, this.#scene, this.#axes);
    this.element = html(
      "div",
      { class: "grid", role: "application", "aria-label": name, tabindex: 0 },
      drawing,
    );
    this.buttons = [
      iconButton("minus", "Zoom out", () => this.zoomOut()),
      iconButton("plus", "Zoom in", () => this.zoomIn()),
      iconButton("fit", "Show the whole cave", () => this.fit()),
    ];
    watchGestures(this.element, {
      tap: (point) => {
        const room = this.camera.toCave(point).map(Math.round);
        if (contains(this.camera.cave, room)) onChoose(room);
      },
      pan: (right, down) => {
        this.camera.pan(right, down);
        if (!this.camera.showsAll) onPan?.();
        this.draw();
      },
      zoom: (factor, point) => this.#zoom(factor, this.camera.toCave(point)),
    });
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  zoomIn() {
    this.#zoom(ZOOM_STEP);
    this.include(this.#focus);
  }

  zoomOut() {
    this.#zoom(1 / ZOOM_STEP);
  }

  fit() {
    this.#zoom(0);
  }

  /** Show a cave of another size. */
  reshape(cave) {
    this.camera.cave = cave;
    this.camera.pan(0, 0);
    this.include(this.#focus);
  }

  /** Bring a room into view and keep it there; null lets go. */
  include(room) {
    this.#focus = room;
    if (room) this.camera.include(room);
    this.draw();
  }

  /** Draw before the next paint, once however often it is asked. */
  draw() {
    if (this.#drawPending) return;
    this.#drawPending = true;
    requestAnimationFrame(() => {
      this.#drawPending = false;
      this.#drawNow();
    });
  }

  #zoom(factor, point) {
    this.camera.zoomTo(this.camera.scale * factor, point);
    this.draw();
  }

  #resize() {
    const first = !this.#measured;
    this.#measured = true;
    this.camera.resize(this.element.clientWidth, this.element.clientHeight);
    if (first && this.camera.scale < DETAILED) this.camera.zoomTo(COMFORTABLE);
    this.include(this.#focus);
  }

  #drawNow() {
    if (!this.#measured) return;
    const { camera } = this;
    const rooms = roomsIn(camera.bounds);
    const detailed = camera.scale >= DETAILED;
    this.#scene.setAttribute(
      "transform",
      `translate(${camera.toScreen([0, 0])}) scale(${camera.scale / 100})`,
    );
    this.element.classList.toggle("zoomed", !camera.showsAll);
    this.#drawTiles(detailed ? rooms : []);
    fill(this.#afar, !detailed && drawFromAfar(rooms, this.lookOf));
    this.#drawAxes();
    this.onDraw(rooms, detailed);
  }

  /** Keep the tiles that look as they did, and replace the rest. */
  #drawTiles(rooms) {
    const stale = this.#drawn;
    this.#drawn = new Map();
    for (const room of rooms) {
      const look = this.lookOf(room);
      const signature = JSON.stringify(look);
      let tile = stale.get(key(room));
      if (tile?.signature === signature) stale.delete(key(room));
      else tile = { signature, element: this.#tiles.appendChild(drawRoom(room, look)) };
      this.#drawn.set(key(room), tile);
    }
    for (const { element } of stale.values()) element.remove();
  }

  /** Number the columns and rows beside the cave's wall or, if that is out of view, at the edge. */
  #drawAxes() {
    const { camera } = this;
    const { left, right, bottom, top } = camera.bounds;
    const every = [1, 2, 5, 10, 20, 50, 100].find((count) => count * camera.scale >= DETAILED) ?? 200;
    const ticks = (from, to) =>
      Array.from({ length: to - from + 1 }, (_, i) => from + i).filter((n) => n % every === 0);
    const corner = camera.toScreen([0.5, 0.5]);
    const x = Math.max(GUTTER, corner[0]);
    const y = Math.min(this.element.clientHeight - GUTTER, corner[1]);
    fill(
      this.#axes,
      svg("rect", { width: x, height: "100%" }),
      svg("rect", { y, width: "100%", height: "100%" }),
      ticks(left, right).map((n) => svg("text", { x: camera.toScreen([n, 0])[0], y: y + 16 }, n)),
      ticks(bottom, top).map((n) => svg("text", { x: x - GUTTER / 2, y: camera.toScreen([0, n])[1] + 4 }, n)),
      svg("rect", { y, width: x, height: "100%" }),
    );
  }
}
