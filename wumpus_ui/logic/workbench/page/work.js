// The student's work, which lives in the address's fragment: so a link carries it, and a reload keeps it.

const BLANK = {
  sentences: "",
  query: "",
  logic: "auto",
  view: "ask",
  method: "resolution",
  seed: "1",
  moves: "",
  proof: "",
};

/** Read the work from the address, or give null. `choices` has the values that some fields may take. */
export function workInAddress(choices) {
  const given = new URLSearchParams(location.hash.slice(1) || lastInTab());
  if (!Object.keys(BLANK).some((key) => given.has(key))) return null;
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

export function keepInAddress(work) {
  const fields = Object.entries(work).filter(([key, value]) => value !== BLANK[key] || key === "sentences");
  history.replaceState(history.state, "", `#${new URLSearchParams(fields)}`);
  lastInTab(location.hash.slice(1));
}

/** The tab remembers the fragment too, for a return by a link that has none. Storage may be forbidden. */
function lastInTab(fragment) {
  try {
    if (fragment) sessionStorage.setItem("workbench", fragment);
    return sessionStorage.getItem("workbench") ?? "";
  } catch {
    return "";
  }
}

// A file keeps the query in a comment on its last line, where the commands pass over it.
const QUERY_LINE = /(?<=^|\n)# Query: (.*)\s*$/;

export function toFile({ sentences, query }) {
  const comment = query.trim() && `# Query: ${query.replace(/\s/g, " ")}\n`;
  return `${sentences.trimEnd()}\n${comment}`;
}

export const fromFile = (text) => ({
  sentences: text.replace(QUERY_LINE, ""),
  query: text.match(QUERY_LINE)?.[1] ?? "",
});

/** A move is the numbers of two clauses and of one of their resolvents, written as in 1.4.0_2.5.0 */
export const movesOf = (work) =>
  (work.moves.match(/\d{1,4}\.\d{1,4}\.\d{1,4}/g) ?? []).map((move) => move.split(".").map(Number));

export const writeMoves = (moves) => moves.map((move) => move.join(".")).join("_");
