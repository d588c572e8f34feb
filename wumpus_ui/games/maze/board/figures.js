// Pac-Man and the ghosts. Shape and number tell them apart, as well as colour.

import { svg } from "shell/dom.js";

const TURNS = { North: "rotate(-90)", South: "rotate(90)", West: "scale(-1 1)" };
const GLANCES = { North: "0 -6", South: "0 6", East: "5 0", West: "-5 0", Stop: "0 0" };

export const use = (id, attributes) => svg("use", { href: `#${id}`, ...attributes });

export const drawPacman = ({ facing }, shut) =>
  use(shut ? "pacman-shut" : "pacman-open", { transform: TURNS[facing] });

/** A ghost bears its name. A scared one is hollow, and bears the moves until it recovers. */
export function drawGhost({ facing, scared }, name) {
  if (scared) return [use("scared"), svg("text", { class: "timer", y: 23 }, scared)];
  const pupils = use("pupils", { transform: `translate(${GLANCES[facing]})` });
  return [use("ghost"), pupils, svg("text", { y: 27 }, name)];
}
