// The maze as a document gives it: its shapes, and what is left to eat at any step. A cell is [x, y], y upwards.

export const CELL = 100; // in the units of the picture

export const point = ([x, y]) => `${CELL * x} ${-CELL * y}`;

export class Maze {
  #eatenAt = new Map(); // the step at which Pac-Man first stood in each cell
  #known = 0; // how many frames that covers

  constructor(rows, frames) {
    Object.assign(this, { rows, frames, width: rows[0].length, height: rows.length });
    [this.walls, this.dots, this.capsules] = [..."%.o"].map((symbol) => this.#cellsWith(symbol));
  }

  /** Draw the walls through their centres: a line to each neighbour, and a square where four meet. */
  outline() {
    const isWall = (x, y) => this.rows[this.height - 1 - y]?.[x] === "%";
    const shape = ([x, y]) => {
      const [start, east, north] = [`M${point([x, y])}`, isWall(x + 1, y), isWall(x, y + 1)];
      if (east && north && isWall(x + 1, y + 1)) return `${start}h${CELL}v${-CELL}h${-CELL}z`;
      return `${start}h${CELL * east}${start}v${-CELL * north}`;
    };
    return this.walls.map(shape).join("");
  }

  /** Keep those of some dots or capsules that are still there at a step. */
  left(cells, step) {
    for (; this.#known < this.frames.length; this.#known++) {
      const cell = this.#index(this.frames[this.#known].pacman.at);
      if (!this.#eatenAt.has(cell)) this.#eatenAt.set(cell, this.#known);
    }
    return cells.filter((cell) => (this.#eatenAt.get(this.#index(cell)) ?? Infinity) > step);
  }

  #index = ([x, y]) => y * this.width + x;

  #cellsWith(symbol) {
    return this.rows.flatMap((row, line) =>
      [...row].flatMap((each, x) => (each === symbol ? [[x, this.height - 1 - line]] : [])),
    );
  }
}
