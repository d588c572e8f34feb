// The factories and the centre. With a `pick` under way, their tiles are buttons.

import { button, html } from "shell/dom.js";
import { COLOURS, MARKER, capital, countOf, nameSource, tile, tilesAt } from "azul/tiles.js";

export function drawTable(game, frame, pick) {
  function drawTiles(source) {
    const tiles = tilesAt(frame, source);
    return [...tiles].map((colour, i) => {
      if (!pick) return tile(colour);
      const isFirst = tiles.indexOf(colour) === i; // it stands for the others at the keyboard
      return button(tile(colour), () => pick.toggle(source, colour), {
        class: "take",
        "data-colour": colour,
        "aria-label": `${countOf(tiles, colour)} ${game.colours[colour]} from ${nameSource(source)}`,
        "aria-pressed": String(pick.source === source && pick.colour === colour),
        "aria-hidden": !isFirst && "true",
        tabindex: !isFirst && -1,
      });
    });
  }

  function place(kind, source, ...children) {
    const tiles = tilesAt(frame, source);
    const counts = COLOURS.filter((colour) => tiles.includes(colour)).map(
      (colour) => `${countOf(tiles, colour)} ${game.colours[colour]}`,
    );
    const attributes = {
      class: `${kind} source ${pick?.source === source ? "chosen" : ""}`,
      role: "group",
      "aria-label": `${capital(nameSource(source))}: ${counts.join(", ") || "empty"}`,
    };
    return html("div", attributes, html("b", { "aria-hidden": "true" }, source.toUpperCase()), children);
  }

  const factories = frame.factories.map((_, i) => place("factory", `${i + 1}`, drawTiles(`${i + 1}`)));
  const fact = (name, value) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  return [
    html("div", { class: "factories" }, factories),
    html(
      "div",
      { class: "middle" },
      place("centre", "c", frame.marker && tile(MARKER), drawTiles("c")),
      html("dl", {}, fact("Round", frame.round), fact("Bag", frame.bag), fact("Lid", frame.lid)),
    ),
  ];
}
