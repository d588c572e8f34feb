// Explanations: of a room, of the answer to a query, or the latest conclusions when nothing is chosen.
// Each is {content, clues}: what the panel shows, and the percepts to light on the board.

import { button, html, icon, number } from "shell/dom.js";
import { MARKS, STATUS_NAMES, floorOf } from "wumpus/looks.js";
import { contains, label } from "wumpus/rooms.js";
import { UNDRAWN, complete, drawWorlds, worldsOf } from "wumpus/worlds.js";

const LATEST = 8; // conclusions listed
const VERDICTS = {
  entailed: { status: "safe", meaning: "It is true in every world that fits the KB." },
  contradicted: { status: "pit", meaning: "It is false in every world that fits the KB." },
  unknown: { status: "unknown", meaning: "The KB entails neither it nor its negation." },
};

/** Say whether the agent is so weak that a thing which only hurts, such as gas, would kill it. */
const isFrail = ({ setup, history, step }) =>
  setup.things.some(({ harm, deadly }) => !deadly && harm >= history.frames[step].health);

function nameOf(status, moment) {
  if (!isFrail(moment)) return STATUS_NAMES[status];
  if (status === "passable") return "proven free of pits and Wumpuses";
  return status === "gas" ? "proven gas, deadly at this health" : STATUS_NAMES[status];
}

export function explainRoom(room, moment) {
  const { history, step } = moment;
  if (history.diedIn(room, step)) return explainDeath(room, moment);
  const status = history.status(room, step);
  const findings = history.findings.at(room, step) ?? [];
  const doubt = explainDoubt(room, status, moment);
  // The finding that marks the room comes first, and any other has a headline of its own.
  const own = findings.filter((finding) => finding.status === status);
  const others = findings.filter((finding) => finding.status !== status);
  const content = [
    headline(label(room), nameOf(status, moment), status),
    status === "passable" && isFrail(moment) && html("p", {}, "It may hold gas, which would kill at this health."),
    doubt.content,
    own.map(explainFinding),
    others.map((finding) => [
      headline("Also", nameOf(finding.status, moment), finding.status),
      explainFinding(finding),
    ]),
  ];
  return { content, clues: [...doubt.clues, ...findings.flatMap(({ why }) => why.clues)] };
}

/** The room that ended the game: what happened there, and what the KB had said of it. */
function explainDeath(room, moment) {
  const { history, step } = moment;
  const { cause } = history.frames[step];
  const before = explainRoom(room, { ...moment, step: step - 1 });
  const content = [
    headline(label(room), "fatal", "pit"),
    html("p", {}, `${cause[0].toUpperCase()}${cause.slice(1)}.`),
    html("h3", {}, "What the KB knew a step earlier"),
    before.content,
  ];
  return { content, clues: before.clues };
}

function explainFinding({ step, status, why }) {
  const since = step ? `Since step ${number(step)}` : "From the start";
  const gloss = status === "corpse" ? ": a Wumpus was here, and the scream after a shot was its own." : ".";
  return [html("p", {}, `${since}, the KB entails `, html("code", {}, why.query), gloss), reasons(why)];
}

/** Say what keeps a room from being proven safe, unless that is a hazard proven to be there. */
function explainDoubt(room, status, { setup, history, step }) {
  const doubt = history.doubts.at(room, step);
  const inWords = (text, clues = []) => ({ content: html("p", {}, text), clues });
  if (!["unknown", "fog", "no pit", "passable"].includes(status)) return { content: [], clues: [] };
  if (doubt?.outdated && (status === "unknown" || status === "fog"))
    return inWords("It may hold a pit. And the Wumpuses have moved since a percept bore on it.");
  if ((!doubt || doubt.outdated) && status !== "fog" && setup.period)
    return inWords("The Wumpuses have moved since a percept bore on this room, so one may be there now.");
  if (!doubt && setup.counts_told)
    return inWords("No percept bears on this room. Only the counts that the agent was told say anything of it.");
  if (!doubt && setup.period) return inWords("No percept bears on this room, so it may or may not hold a pit.");
  const worlds = worldsOf(room, history, step);
  const odds = status !== "passable" && history.odds.at(room, step);
  const about = setup.exact_odds ? "" : "about ";
  const hurts = status !== "passable" && setup.things.some(({ harm, deadly }) => harm && !deadly);
  const lesser = isFrail({ setup, history, step })
    ? ["Here it holds no pit or Wumpus", "Here it holds one"]
    : ["Here it is not deadly", "Here it is"];
  const titles = hurts ? lesser : ["Here it is safe", "Here it is not"];
  const content = [
    html(
      "p",
      {},
      doubt ? doubtInWords(worlds) : "No percept bears on this room, so it may or may not hold a pit.",
    ),
    odds &&
      html(
        "p",
        { class: "muted" },
        `Chance of a pit ${about}${odds.pit}%, of a Wumpus ${about}${odds.wumpus}%.`,
      ),
    beforeDeath(history, step),
    drawWorlds({ worlds, titles, room, history, step }),
    clueList(doubt?.clues ?? []),
  ];
  return { content, clues: doubt?.clues ?? [] };
}

const NOT_DRAWN = "The percepts tie too many rooms or periods together to draw both worlds.";

function doubtInWords([safe, unsafe]) {
  if (safe === UNDRAWN || unsafe === UNDRAWN) return NOT_DRAWN;
  if (safe && unsafe) return "Both worlds fit every percept so far.";
  if (unsafe) return "No world that fits the percepts and the rules leaves it safe.";
  return "The rules leave it safe in every world, but the agent's KB lacks a sentence that the proof needs.";
}

const beforeDeath = (history, step) =>
  history.frames[step].died && html("p", { class: "muted" }, "The KB is not told of the agent's death.");

export function explainAnswer({ query, verdict, why, worlds, values, named }, { history, step }) {
  const { status, meaning } = VERDICTS[verdict];
  const both = worlds && [worlds.true, worlds.false].map((world) => world && complete(world, named, history, step));
  const inWords = (atoms) => Object.entries(atoms).map(([atom, value]) => `${atom} is ${value}.`).join(" ");
  const notes = values && [values.true, values.false].map(inWords);
  const titles = ["Here it is true", "Here it is false"];
  const content = [
    headline(html("code", {}, query), verdict, status),
    html("p", {}, meaning),
    beforeDeath(history, step),
    why && reasons(why),
    verdict === "unknown" && (!both || both.includes(UNDRAWN)) && html("p", {}, NOT_DRAWN),
    both?.includes(null) && html("p", {}, "The rules of the Wumpuses' moves decide it, but the KB lacks them."),
    both && drawWorlds({ worlds: both, titles, notes, history, step }),
  ];
  return { content: content.filter(Boolean), clues: why?.clues ?? [] };
}

export function listConclusions({ history, step }, onChoose) {
  const count = history.conclusions.countAt(step);
  const latest = history.conclusions.values
    .slice(Math.max(0, count - LATEST), count)
    .filter(({ room }) => contains(history.extent(step), room)) // a bump shows that some rooms do not exist
    .reverse();
  const row = ({ room, status, step: found }) => {
    const when = html("span", { class: "muted" }, found === step ? "new" : `step ${number(found)}`);
    const content = [icon(MARKS[status]), html("b", {}, label(room)), nameOf(status, { setup: history.setup, history, step }), when];
    return html(
      "li",
      {},
      button(content, () => onChoose(room), { class: found === step && "new" }),
    );
  };
  const content = [
    html("p", {}, "Choose any room to see its proof, or why there is none."),
    html("h3", {}, "Latest conclusions"),
    html("ul", { class: "conclusions" }, latest.map(row)),
  ];
  return { content, clues: [] };
}

const headline = (subject, verdict, status) =>
  html(
    "p",
    { class: "headline" },
    html("b", {}, subject),
    " ",
    html("span", { class: `verdict ${floorOf(status)}` }, verdict),
  );

const clueList = (clues) =>
  clues.length > 0 && [
    html("h3", {}, "Percepts that matter, lit on the board"),
    html(
      "ul",
      { class: "clues" },
      clues.map(({ text }) => html("li", {}, text)),
    ),
  ];

// The atoms that the textbook lacks.
const GLOSSES = [
  [/Scream\d/, "Scream1", "the first scream was heard"],
  [/Dead\d/, "Dead2,1", "a Wumpus was in (2,1), and none is left alive there"],
  [/'/, "'", "the same question, asked again after a kill or a grab"],
  [/\d_\d/, "_2", "in period 2, between two moves of the Wumpuses"],
];

const keyTo = (text) =>
  GLOSSES.filter(([pattern]) => pattern.test(text)).map(([, atom, meaning]) =>
    html("p", { class: "muted" }, html("code", {}, atom), ` means: ${meaning}.`),
  );

/** The easy steps that come before a long proof. Each has conclusions, sentences and earlier conclusions. */
function explanation(steps) {
  const listed = (formulas) => formulas.map((formula, i) => [i > 0 && "; ", html("code", {}, formula)]);
  const cited = (word, formulas) => formulas.length > 0 && html("p", { class: "muted" }, word, listed(formulas));
  const item = ([conclusions, sentences, facts]) =>
    String(conclusions) === String(sentences)
      ? html("li", {}, listed(conclusions), " was told")
      : html("li", {}, listed(conclusions), cited("by ", sentences), cited("from ", facts));
  return [html("h3", {}, "Step by step"), html("ol", { class: "easy-steps" }, steps.map(item))];
}

function reasons({ query, sentences, clues, proof, steps }) {
  const line = ([clause, justification], i) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, i + 1),
      html("td", {}, html("code", {}, clause)),
      html("td", {}, justification.replace("the negated query", "the assumption")),
    );
  return [
    clueList(clues),
    steps && explanation(steps),
    html("h3", {}, "Resolution proof"),
    html("p", {}, "To prove ", html("code", {}, query), ", assume that it is false, and derive a contradiction."),
    proof
      ? html(
          "table",
          { class: "proof", "aria-label": "Resolution proof" },
          html("tbody", {}, proof.map(line)),
        )
      : html("p", {}, "The proof is too long to find. The sentences below entail the claim all the same."),
    keyTo(sentences.join(" ")),
    sentences.length > 0 && html("h3", {}, "Sentences that it rests on"),
    html(
      "ul",
      {},
      sentences.map((sentence) => html("li", {}, html("code", {}, sentence))),
    ),
  ];
}
