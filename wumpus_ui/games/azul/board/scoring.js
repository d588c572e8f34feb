// The end of a round, item by item. It takes the place of the table, which is empty by then.

import { html, number, signed } from "shell/dom.js";
import { plural, tile } from "azul/tiles.js";

export const endsRound = (frame) => frame.turn === null;

export function drawScoring(game, frame) {
  const item = (points, ...words) => html("li", {}, html("span", {}, words), html("b", {}, signed(points)));

  function drawTile([row, { colour, points, across, down }]) {
    const runs = [across > 1 && `${across} across`, down > 1 && `${down} down`].filter(Boolean);
    const name = `${game.colours[colour]} in row ${Number(row) + 1}`;
    return item(points, tile(colour), `${name}: ${runs.join(" + ") || "alone"}`);
  }

  const drawBonus = ([kind, count]) =>
    count > 0 && item(count * game.bonuses[kind], `bonus: ${plural(count, `complete ${kind}`)}`);

  function drawSum({ score, scoring: { before, tiles, floor }, bonus }, seat) {
    const sum = Object.values(tiles).reduce((total, { points }) => total + points, before - floor);
    return html(
      "div",
      {},
      html("h3", {}, `Player ${seat + 1}: ${number(before)} → ${number(score)}`),
      html(
        "ul",
        {},
        Object.entries(tiles).map(drawTile),
        Object.keys(tiles).length === 0 && item(0, "no line is full"),
        floor > 0 && item(-floor, "the floor"),
        sum < 0 && item(-sum, "no score falls below 0"),
        Object.entries(bonus?.complete ?? {}).map(drawBonus),
      ),
    );
  }

  return html(
    "section",
    { class: "reckoning", "aria-label": "Scoring", tabindex: 0 },
    html(
      "p",
      {},
      html("b", {}, `Round ${frame.round} is scored. `),
      "Each full line puts a tile on the wall, which scores the unbroken runs that it joins, or 1 if alone.",
    ),
    frame.boards.map(drawSum),
  );
}
