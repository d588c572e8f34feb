// One player's board: pattern lines, wall and floor. With a `pick` of tiles, the lines are buttons.

import { button, html, number, signed } from "shell/dom.js";
import { COLOURS, MARKER, capital, plural, tile } from "azul/tiles.js";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const slot = (...children) => html("span", { class: "slot" }, children);

/** `flag` is a word beside the name, if the player is to move or has won. */
export function drawMat(game, board, { seat, flag, pick }) {
  const name = `Player ${seat + 1}`;
  const colours = (tiles) => [...tiles].map((each) => game.colours[each] ?? "the marker").join(", ");

  /** A line or the floor. `prospect` says how many of the tiles picked would fit, and how many would spill. */
  function destination(key, label, prospect, ...slots) {
    const kind = key === "f" ? "floor" : "pattern";
    const children = [html("b", {}, key.toUpperCase()), slots];
    if (!pick?.colour) return html("div", { class: kind, role: "img", "aria-label": label }, children);
    const spill = prospect?.spill ? `, ${prospect.spill} to the floor` : "";
    return button([children, spill && html("em", {}, `↓${prospect.spill}`)], () => pick.place(key), {
      class: `${kind} ${prospect ? "open" : "shut"}`,
      "aria-label": label + spill,
      "aria-disabled": !prospect && "true",
      tabindex: !prospect && -1,
    });
  }

  function drawLine(line, row) {
    const fit = pick?.allows(`${row + 1}`) ? Math.min(pick.count, row + 1 - line.length) : 0;
    const slots = times(row + 1, (i) =>
      slot(line[i] ? tile(line[i]) : i < line.length + fit && tile(pick.colour, "ghost")),
    );
    const label = `Line ${row + 1}: ${line ? `${line.length} ${game.colours[line[0]]}` : "empty"}`;
    return destination(`${row + 1}`, label, fit && { spill: pick.count - fit }, slots.reverse());
  }

  function drawWall(tiled, row) {
    const fresh = board.scoring?.tiles[row];
    const cell = (column) =>
      html(
        "span",
        { class: "cell" },
        tile(COLOURS[(column - row + 5) % 5], tiled[column] === "." ? "vacant" : ""),
        fresh?.column === column && html("em", {}, signed(fresh.points)),
      );
    const label = `Wall row ${row + 1}: ${colours(tiled.replaceAll(".", "")) || "empty"}`;
    return html("div", { class: "wall", role: "img", "aria-label": label }, times(5, cell));
  }

  const falling = pick?.colour ? (pick.takesMarker ? MARKER : "") + pick.colour.repeat(pick.count) : "";
  const floor = game.costs.map((cost, i) => {
    const [lying, coming] = [board.floor[i], falling[i - board.floor.length]];
    return slot(html("small", {}, number(-cost)), lying ? tile(lying) : coming && tile(coming, "ghost"));
  });
  const penalty = game.costs.slice(0, board.floor.length).reduce((sum, cost) => sum + cost, 0);

  return html(
    "section",
    { class: `mat ${flag ? "flagged" : ""}`, "aria-label": name, "data-spec": game.agents[seat] },
    html(
      "header",
      {},
      html("h2", {}, name),
      html("span", { title: game.agents[seat] }, game.agents[seat]),
      flag && html("mark", {}, flag),
      html("strong", { title: "Score" }, board.score),
    ),
    html(
      "div",
      { class: "rows" },
      board.lines.map((line, row) => [drawLine(line, row), drawWall(board.wall[row], row)]),
    ),
    html(
      "footer",
      {},
      destination("f", `Floor: ${colours(board.floor) || "empty"}`, {}, floor),
      html("b", { class: "penalty", title: "What the floor will cost" }, penalty > 0 && number(-penalty)),
      html("p", { class: "scoring" }, scoring(board)),
    ),
    html("p", { class: "latest" }, bonus(board) ?? (board.move && `Took ${board.move}`)),
  );
}

function scoring({ scoring }) {
  if (!scoring) return null;
  const wall = Object.values(scoring.tiles).reduce((sum, { points }) => sum + points, 0);
  const floor = scoring.floor ? ` ${number(-scoring.floor)}` : "";
  return `Round ${scoring.round}: +${wall}${floor}`;
}

function bonus({ bonus }) {
  if (!bonus) return null;
  const parts = Object.entries(bonus.complete).filter(([, count]) => count);
  const complete = parts.map(([kind, count]) => plural(count, kind)).join(", ");
  return capital(complete ? `bonus ${signed(bonus.points)} for ${complete}` : "no bonus");
}
