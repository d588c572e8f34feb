// The rules that the table does not show: the end of the game, the bonuses and the first-player marker.

import { html, panel, signed } from "shell/dom.js";
import { MARKER, tile } from "azul/tiles.js";

export function drawRules({ bonuses: { row, column, colour } }) {
  const rule = (name, ...words) => html("li", {}, html("b", {}, name, ": "), words);
  return panel(
    { title: "Rules", kind: "rules" },
    html(
      "ul",
      {},
      rule(
        "The end",
        "the game ends after the round in which someone completes a row of their wall. ",
        "Most points win; if equal, most complete rows.",
      ),
      rule(
        "Bonuses at the end",
        `${signed(row)} for each complete row, ${signed(column)} for each complete column, `,
        `${signed(colour)} for all five tiles of a colour.`,
      ),
      rule(
        [tile(MARKER), " First-player marker"],
        "whoever first takes from the centre gets it, and starts the next round. ",
        "It goes on their floor, and costs points like a tile.",
      ),
    ),
  );
}
