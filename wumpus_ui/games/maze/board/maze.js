// The maze as a document gives it: its walls, and its dots and capsules at the start. A cell is [x, y], y upwards.

export const CELL = 100; // in the units of the picture

export const point = ([x, y]) => `${CELL * x} ${-CELL * y}`;

export class Maze {
  constructor(rows) {
    Object.assign(this, { rows, width: rows[0].length, height: rows.length });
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

  #cellsWith(symbol) {
    return this.rows.flatMap((row, line) =>
      [...row].flatMap((each, x) => (each === symbol ? [[x, this.height - 1 - line]] : [])),
    );
  }
}
