// Above the maze: each team's dots at home and in hand, on the way to the goal, and the clock.

import { fill, html, number } from "shell/dom.js";
import { emblem } from "maze/picture.js";
import { marks, sign } from "capture/beliefs.js";
import { TEAMS } from "capture/runners.js";

export function createScoreboard({ agents, goal }) {
  const element = html("div", { class: "scoreboard" });

  function side(team, { runners, home }, result) {
    const isForfeit = result?.outcome === "forfeited"; // which sets the score, whatever the dots
    const fate = result?.winners.includes(team) ? " wins" : result?.forfeiter === team && " forfeited";
    const own = [runners[team], runners[team + 2]];
    const [held, scared] = [own[0].carrying + own[1].carrying, Math.max(own[0].scared, own[1].scared)];
    const notes = [`${home[team]} of ${goal} home`, held && `${held}\u00a0held`, scared && `scared\u00a0${scared}`];
    const part = (kind, dots) => {
      const bar = html("i", { class: kind });
      bar.style.width = `${(100 * dots) / goal}%`;
      return bar;
    };
    return html(
      "section",
      { class: `side team-${team}`, "aria-label": TEAMS[team] },
      html(
        "h2",
        {},
        emblem(marks(team, `M0 0${sign(team, 36)}`), ""),
        html("b", {}, TEAMS[team], fate),
        html("span", { title: agents[team] }, agents[team]),
      ),
      html("strong", {}, number((isForfeit ? result.scores : home)[team])),
      html("div", { class: "progress" }, part("home", home[team]), part("held", held)),
      html("p", {}, notes.filter(Boolean).join(" · ")),
    );
  }

  return {
    element,
    show(frame, result) {
      const [red, blue] = [0, 1].map((team) => side(team, frame, result));
      const clock = html("p", { class: "clock" }, html("b", {}, number(frame.left)), "moves left");
      fill(element, red, clock, blue);
    },
  };
}
