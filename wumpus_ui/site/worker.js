// The site's worker: it starts Python, and hands it the page's calls one at a time.

import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const plainFetch = fetch;
let [loaded, total] = [0, 0];

/** Fetch a file of the site, and report its bytes as they come. */
async function download(url) {
  const response = await plainFetch(url, { cache: "no-cache" }); // the site may have been written again
  if (!response.ok) throw new Error(`${response.url} gave error ${response.status}.`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    loaded += chunk.value.length;
    if (total) postMessage({ loaded, total });
  }
  // Not every host knows WebAssembly's type, without which a browser will not compile it.
  const type = String(url).endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  return new Response(new Blob(chunks), { headers: { "Content-Type": type } });
}

function fail(error) {
  postMessage({ failure: error.message });
  return new Promise(() => {}); // the page ends this worker
}

async function startPython() {
  const manifest = await (await fetch("wumpus-site.json")).json();
  [loaded, total] = [0, manifest.bytes];
  const [packages, pyodide] = await Promise.all([
    fetch("packages.zip").then((response) => response.arrayBuffer()),
    loadPyodide({ indexURL: new URL(".", import.meta.url).href, createPyodideModule }),
  ]);
  pyodide.unpackArchive(packages, "zip", { extractDir: pyodide.pyimport("sysconfig").get_path("purelib") });
  return pyodide.pyimport("wumpus_ui.site.visit");
}

// Pyodide fetches its own files, tells nothing of its progress, and waits for ever if one is missing.
globalThis.fetch = (url) => download(url).catch(fail);
const python = startPython();
let visit;

/** The first message names the page, and each of the others is a call. */
async function answer({ page, bookmark, name, body }) {
  const { Visit } = await python;
  visit ??= Visit(page, bookmark);
  postMessage({ reply: page ? visit.document() : visit.call(name, body), bookmark: visit.bookmark() });
}

addEventListener("message", ({ data }) => answer(data).catch(fail));
