// The work as a .kb file. The commands read its logic and its sentences, and pass over the rest as comments.

import { Refusal } from "shell/api.js";
import { filledFields, newWork, workFrom } from "workbench/work.js";

const VERSION = 2;
const HEADING = /^# Workbench file, version (\d+)[ \t]*$/gm;
const FIELD = /^# ([A-Z][a-z]+):(?: (.*))?$/;
const LOGIC_LINE = /^(?:# )?logic (propositional|first-order)[ \t]*\n/;
const QUERY_LINE = /(?<=^|\n)# Query: (.*)\s*$/; // all that version 1 has, which has no heading
const LINE_END = /\r\n|[\n\r\u0085\u2028\u2029]/;
const DIMACS = /^\s*p\s+w?cnf\b/im;

export function toFile(work) {
  const { sentences, logic, ...others } = Object.fromEntries(filledFields(work));
  const comments = Object.entries(others).flatMap(([key, value]) =>
    value.split(LINE_END).map((line) => `# ${key[0].toUpperCase()}${key.slice(1)}: ${line}`),
  );
  // DIMACS has no line for a logic, and means the same in both.
  const head = logic ? [`${DIMACS.test(sentences) ? "# " : ""}logic ${logic}`] : [];
  return [...head, sentences.trimEnd(), `# Workbench file, version ${VERSION}`, ...comments, ""].join("\n");
}

/** Give the work in a file. One that the workbench did not save is shown as in `usual`. */
export function fromFile(text, choices, usual = {}) {
  const logic = text.match(LOGIC_LINE)?.[1] ?? "auto";
  const body = text.replace(LOGIC_LINE, "");
  const heading = [...body.matchAll(HEADING)].at(-1);
  if (!heading) {
    const query = body.match(QUERY_LINE)?.[1] ?? "";
    return newWork({ ...usual, sentences: body.replace(QUERY_LINE, ""), query, logic });
  }
  if (Number(heading[1]) > VERSION)
    throw new Refusal(`this file is of version ${heading[1]}. Open it in a newer workbench.`);
  const fields = new Map();
  const added = []; // sentences that were written below the comments, in an editor
  for (const line of body.slice(heading.index).split("\n").slice(1)) {
    const [, name = "", value = ""] = line.match(FIELD) ?? [];
    const key = name.toLowerCase();
    if (Object.hasOwn(newWork(), key)) fields.set(key, fields.has(key) ? `${fields.get(key)}\n${value}` : value);
    else if (line.trim()) added.push(line);
  }
  const sentences = [body.slice(0, heading.index).trimEnd(), ...added].join("\n");
  return { ...workFrom(fields, choices), sentences, logic };
}
