// Tiles, and the words for them. A tile is a letter, and "1" is the first-player marker.

import { html, icon } from "shell/dom.js";

export const COLOURS = [..."BYRKW"];
export const MARKER = "1";

/** Draw a tile. */
export const tile = (letter, kind = "") =>
  html("i", { class: `tile tile-${letter} ${kind}` }, icon(`tile-${letter}`));

export const countOf = (tiles, colour) => tiles.split(colour).length - 1;

/** A source is named as in a move: "1" to "9", or "c". */
export const tilesAt = (frame, source) => (source === "c" ? frame.centre : frame.factories[source - 1]);

export const nameSource = (source) => (source === "c" ? "the centre" : `factory ${source}`);

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
