// The student's work, which lives in the address's fragment: so a link carries it, and a reload keeps it.

const BLANK = {
  sentences: "",
  query: "",
  logic: "auto",
  view: "ask",
  method: "resolution",
  seed: "1",
  step: "1", // the place in a trace
  hints: "0", // how many steps of an explanation have been asked for
  answer: "", // the number of the answer whose proof is shown
  moves: "",
  basis: "", // the exercise on which the moves were made, if its text has changed since
  proof: "",
};

/** Read the work from the address, or give null. `choices` has the values that some fields may take. */
export function workInAddress(choices, reloaded) {
  const fragment = location.hash.slice(1);
  const given = new URLSearchParams(reloaded ? lastInTab() || fragment : fragment || lastInTab());
  return Object.keys(BLANK).some((key) => given.has(key)) ? workFrom(given, choices) : null;
}

/** Take the fields that are known, and whose values are allowed, from a map. */
export function workFrom(given, choices) {
  const allowed = (key) => given.has(key) && (!choices[key] || Object.hasOwn(choices[key], given.get(key)));
  return newWork(
    Object.fromEntries(
      Object.keys(BLANK)
        .filter(allowed)
        .map((key) => [key, given.get(key)]),
    ),
  );
}

export const newWork = (fields) => ({ ...BLANK, ...fields });

export const filledFields = (work) =>
  Object.entries(work).filter(([key, value]) => value !== BLANK[key] || key === "sentences");

/** A browser limits how often the address may change, but the tab can keep every keystroke for a reload. */
export function keepInTab(work) {
  const fragment = `${new URLSearchParams(filledFields(work))}`;
  lastInTab(fragment);
  return fragment;
}

export const keepInAddress = (work) => history.replaceState(history.state, "", `#${keepInTab(work)}`);

const exerciseOf = ({ sentences, query, logic }) => `${new URLSearchParams({ sentences, query, logic })}`;

/** Change some fields. A place in the old answer is forgotten, but the moves stay, with their exercise. */
export function amend(work, changes) {
  const before = exerciseOf(work);
  const basis = work.basis || before;
  Object.assign(work, changes);
  const after = exerciseOf(work);
  if (after === before) return;
  Object.assign(work, { step: "1", hints: "0", answer: "", basis: work.moves && basis !== after ? basis : "" });
}

export const requestFor = (work) => ({
  ...work,
  seed: wholeNumber(work.seed),
  hints: wholeNumber(work.hints),
  answer: wholeNumber(work.answer),
  moves: movesOf(work),
  basis: work.basis && Object.fromEntries(new URLSearchParams(work.basis)),
});

export const wholeNumber = (text) => Number.parseInt(text.slice(0, 9), 10) || 0;

/** The tab remembers the fragment too, for a return by a link that has none. Storage may be forbidden. */
function lastInTab(fragment) {
  try {
    if (fragment) sessionStorage.setItem("workbench", fragment);
    return sessionStorage.getItem("workbench") ?? "";
  } catch {
    return "";
  }
}

/** A move is the numbers of two clauses and of one of their resolvents, written as in 1.4.0_2.5.0 */
const movesOf = (work) =>
  (work.moves.match(/\d{1,4}\.\d{1,4}\.\d{1,4}/g) ?? []).map((move) => move.split(".").map(Number));

export const writeMoves = (moves) => moves.map((move) => move.join(".")).join("_");
