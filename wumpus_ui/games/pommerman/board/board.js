// The board of Pommerman: the field under its clock, a card for each agent, and the legend.

import { fill, html, icon, number, panel, svg } from "shell/dom.js";
import { createField } from "pommerman/field.js";
import { drawAgent, drawBomb, drawGrave, emblem, sideOf, use } from "pommerman/figures.js";

const CONTROLS = ["arrows, Space", "WASD, right Shift"];

export function createBoard(game, player) {
  const field = createField(game);
  const clock = html("p", { class: "clock" });
  const cards = html("div", { class: "cards" });

  function drawCard({ alive, at, powers, action, reason, death }, agent, result) {
    const person = game.live?.people?.indexOf(agent) ?? -1;
    const team = game.mode === "team" ? `Team ${"AB"[sideOf(game, agent)]} · ` : "";
    const power = (name, text) => html("li", {}, icon(name), text);
    const fate = result?.forfeiter === agent ? "Forfeited" : !alive && "Out";
    const flag = result?.winners.includes(agent) ? "Winner" : fate;
    const unknown = html("li", { class: "muted" }, alive && (at ? "Powers unknown" : "Out of sight"));
    const doing = person < 0 ? action && [html("b", {}, action), reason && ": ", reason] : `You: ${CONTROLS[person]}`;
    return html(
      "section",
      { class: `card ${alive ? "" : "out"}`, "aria-label": `Agent ${agent}` },
      emblem(drawAgent(sideOf(game, agent), agent)),
      html(
        "header",
        {},
        html("h3", {}, `Agent ${agent}`),
        html("span", { title: game.agents[agent] }, team, game.agents[agent]),
        flag && html("mark", { class: flag.toLowerCase() }, flag),
      ),
      html(
        "ul",
        {},
        powers
          ? [
              power("ammo", `Ammo ${powers.ammo}`),
              power("blast", `Blast ${powers.blast}`),
              powers.kick && power("kick", "Kick"),
            ]
          : unknown,
        result && html("li", {}, `Score ${number(result.scores[agent])}`),
      ),
      html("p", {}, death ? `Out at tick ${death.tick}: ${death.cause}.` : doing),
    );
  }

  function show(index) {
    const frame = player.frames[index];
    const result = index === player.last ? player.result : null;
    const due = game.collapses.find((tick) => tick >= frame.tick);
    field.show(frame);
    fill(
      clock,
      html("b", {}, `Tick ${frame.tick} of ${game.ticks}`),
      due !== undefined && html("span", {}, `Next collapse in ${due + 1 - frame.tick}`),
    );
    fill(
      cards,
      frame.agents.map((each, agent) => drawCard(each, agent, result)),
    );
  }

  return {
    stage: [clock, field.element],
    panels: panel({ title: "Agents", kind: "agents" }, html("p", { class: "rules" }, game.rules), cards),
    records: panel({ title: "Legend", kind: "legend" }, legend(game)),
    show,
  };
}

function legend({ vision, collapses }) {
  const entries = {
    Wall: use("rigid"),
    Wood: use("wood"),
    "Bomb, ticks left": drawBomb(9),
    "Its reach": svg("path", { class: "reach", d: "M-36 0H44" }),
    Flame: use("flame"),
    "Died here": drawGrave(0, 0),
    "More ammo": use("ammo"),
    "More blast": use("blast"),
    Kick: use("kick"),
    "Soon a wall": collapses.length > 0 && use("closing"),
    Fog: vision !== null && use("fog"),
  };
  const entry = ([name, drawing]) => drawing && html("li", {}, emblem(drawing), name);
  return html("ul", {}, Object.entries(entries).map(entry));
}
