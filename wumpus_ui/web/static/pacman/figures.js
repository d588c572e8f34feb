// Pac-Man and the ghosts. Shape and number tell them apart, as well as colour.

import { svg } from "shell/dom.js";

const HUES = 4;
const TURNS = { North: "rotate(-90)", South: "rotate(90)", West: "scale(-1 1)" };
const GLANCES = { North: "0 -6", South: "0 6", East: "5 0", West: "-5 0", Stop: "0 0" };
const LAST_LOOKS = { win: "pacman-won", loss: "pacman-caught" };

export const use = (id, attributes) => svg("use", { href: `#${id}`, ...attributes });

export function drawPacman({ facing }, step, outcome) {
  if (outcome in LAST_LOOKS) return use(LAST_LOOKS[outcome]);
  return use(step % 2 ? "pacman-shut" : "pacman-open", { transform: TURNS[facing] });
}

/** A ghost bears its number. A scared one is hollow, and bears the moves until it recovers. */
export function drawGhost({ facing, scared }, index) {
  const parts = scared
    ? [use("scared"), svg("text", { class: "timer", y: 23 }, scared)]
    : [
        use("ghost"),
        use("pupils", { transform: `translate(${GLANCES[facing]})` }),
        svg("text", { y: 27 }, index + 1),
      ];
  return svg("g", { class: `hue-${index % HUES}` }, parts);
}
