// A person's move as it is put together: a source, a colour, and then a line. Its name is as in "3r2".

import { capital, countOf, nameSource, tilesAt } from "azul/tiles.js";

export class Pick {
  source = null;
  colour = null;
  #problem = ""; // why the last choice was refused

  /** `choices` are the legal moves' names. `onChange` is called after each choice, and `onMove` with the last. */
  constructor(game, frame, choices, { onChange, onMove }) {
    Object.assign(this, { names: game.colours, frame, choices, onChange, onMove });
  }

  get count() {
    return countOf(tilesAt(this.frame, this.source), this.colour);
  }

  get takesMarker() {
    return this.source === "c" && this.frame.marker;
  }

  get refused() {
    return this.#problem !== "";
  }

  /** Say what to do next. */
  get hint() {
    if (this.refused) return `${capital(this.#problem)}.`;
    if (!this.source) return "Pick a colour from a factory or the centre.";
    if (!this.colour) return `Pick a colour from ${nameSource(this.source)}: B, Y, R, K for black, or W.`;
    const marker = this.takesMarker ? " and the marker" : "";
    return `Taking ${this.count} ${this.names[this.colour]}${marker}. Pick a line or the floor.`;
  }

  allows(line) {
    return Boolean(this.colour) && this.choices.includes(this.#name(line));
  }

  /** Pick some tiles, or put them back. */
  toggle(source, colour) {
    if (source === this.source && colour === this.colour) this.cancel();
    else this.#set(source, colour);
  }

  cancel() {
    this.#set(null, null);
  }

  from(source) {
    const tiles = tilesAt(this.frame, source);
    if (tiles) this.#set(source, null);
    else this.#refuse(tiles === "" ? `${nameSource(source)} is empty` : `there is no factory ${source}`);
  }

  take(colour) {
    if (!this.source) this.#refuse("first pick a factory by its number, or the centre by C");
    else if (tilesAt(this.frame, this.source).includes(colour)) this.#set(this.source, colour);
    else this.#refuse(`${nameSource(this.source)} has no ${this.names[colour]}`);
  }

  place(line) {
    if (this.allows(line)) this.onMove(this.#name(line));
    else this.#refuse(this.colour ? this.#obstacle(line) : "first pick some tiles");
  }

  #obstacle(line) {
    const tiles = this.frame.boards[this.frame.turn].lines[line - 1];
    if (tiles === undefined) return `there is no line ${line}`;
    if (tiles.length === Number(line)) return `line ${line} is full`;
    if (tiles) return `line ${line} holds ${this.names[tiles[0]]}`;
    return `row ${line} of your wall has ${this.names[this.colour]} already`;
  }

  #name(line) {
    return `${this.source}${this.colour.toLowerCase()}${line}`;
  }

  #set(source, colour) {
    [this.source, this.colour, this.#problem] = [source, colour, ""];
    this.onChange();
  }

  #refuse(problem) {
    this.#problem = problem;
    this.onChange();
  }
}
