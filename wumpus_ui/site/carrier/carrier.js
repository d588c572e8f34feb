// How a site's page reaches its program: Python runs in a worker, which lives as long as the page.

import { fill, html } from "shell/dom.js";
import { restoreTheme } from "shell/theme.js";

const POLICY = globalThis.trustedTypes?.createPolicy("worker", { createScriptURL: (url) => url });
const WORKER = POLICY?.createScriptURL("worker.js") ?? "worker.js";
const FROM_DISK = "A browser will not start Python from a disk. In this folder, run: python -m http.server";
const NO_START = "Python did not start: a file of the site is missing, or the browser is too old.";
const STOPPED = "Stopped.";
const sign = html("div", { class: "loading", role: "status" });
let page; // its name in the site
let worker = null;
let waiting = []; // for each message that the worker has yet to answer, what to call with the reply

/** Start Python, and give the document to show. A page whose document never changes need not wait. */
export async function load(written) {
  page = written.page;
  restoreTheme();
  const opened = startWorker();
  if (written.document) return written.document;
  const reply = await opened;
  return reply.error ? new Promise(() => {}) : reply; // the sign says what went wrong
}

/** Make a call and give its reply. Nothing can interrupt a busy worker, so `signal` has it replaced. */
export async function send(name, body, signal) {
  if (signal?.aborted) return { error: STOPPED };
  if (!worker) startWorker();
  const stop = () => {
    endWorker(STOPPED);
    startWorker();
  };
  signal?.addEventListener("abort", stop);
  const reply = await ask({ name, body: JSON.stringify(body) });
  signal?.removeEventListener("abort", stop);
  return reply.error === STOPPED ? send(name, body, signal) : reply; // it may only have stood in the queue
}

function ask(message) {
  if (!worker) return Promise.resolve({ error: FROM_DISK });
  worker.postMessage(message);
  return new Promise((resolve) => waiting.push(resolve));
}

function startWorker() {
  const [words, bar] = [html("p", {}, "Loading Python…"), html("progress", { "aria-label": "Loading" })];
  document.body.append(fill(sign, words, bar));
  if (location.protocol === "file:") fail(FROM_DISK);
  else worker = new Worker(WORKER, { type: "module" });

  function hear({ data: { loaded, total, failure, reply, bookmark } }) {
    if (failure !== undefined) fail(`Python has stopped. Reload the page to try again. ${lastLine(failure)}`);
    else if (reply) {
      sign.remove();
      remember(bookmark);
      waiting.shift()(JSON.parse(reply));
    } else if (loaded < total) Object.assign(bar, { max: total, value: loaded });
    else {
      bar.removeAttribute("value");
      words.textContent = "Starting Python…";
    }
  }

  if (worker) {
    worker.onmessage = hear;
    worker.onerror = () => fail(NO_START);
  }
  return ask({ page, bookmark: recall() });
}

function endWorker(error) {
  if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
  for (const resolve of waiting) resolve({ error });
  [worker, waiting] = [null, []];
}

function fail(cause) {
  endWorker(cause);
  document.body.append(fill(sign, html("p", { class: "error", role: "alert" }, cause)));
}

const lastLine = (text) => String(text).trim().split("\n").at(-1); // of a traceback, it is the cause

// The bookmark lasts as long as the tab. Where storage is forbidden, the tab's history keeps it instead.

const key = () => `wumpus-kb ${new URL(page, location.href).pathname}`; // a host may have several sites

function remember(bookmark) {
  try {
    sessionStorage.setItem(key(), bookmark);
  } catch {
    history.replaceState({ ...history.state, bookmark }, "");
  }
}

function recall() {
  try {
    return history.state?.bookmark ?? sessionStorage.getItem(key()) ?? "null";
  } catch {
    return "null";
  }
}
