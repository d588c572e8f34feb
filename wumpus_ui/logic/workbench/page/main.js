// The workbench: sentences and a query on one side, and on the other a view of what the library makes of them.

import { onRefusal, post } from "shell/api.js";
import { button, fill, html, iconButton, panel } from "shell/dom.js";
import { save } from "shell/files.js";
import { bindKeys } from "shell/keys.js";
import { restoreTheme, switchTheme } from "shell/theme.js";
import { words } from "workbench/blocks.js";
import { select } from "workbench/board.js";
import { createEditor } from "workbench/editor.js";
import { copier, openButton } from "workbench/files.js";
import { ask } from "workbench/questions.js";
import { fromFile, toFile } from "workbench/saved.js";
import { amend, keepInAddress, keepInTab, newWork, requestFor, workInAddress } from "workbench/work.js";

const SIGNS = {
  "¬": "not",
  "∧": "and",
  "∨": "or",
  "⇒": "implies",
  "⇔": "if and only if",
  "∀": "for all",
  "∃": "exists",
};
const PAUSE = 350; // milliseconds without typing, after which the text is checked
const PATIENCE = 250; // milliseconds, after which a question shows that it is at work

export function start({ title, examples, logics, procedures, file, links }, createViews) {
  document.title = title;
  restoreTheme();

  const bench = { work: newWork(), run, change, edit, load, setAside, complain };
  const views = createViews(bench, procedures);
  const choices = { view: views, logic: logics, method: procedures };
  let question = null; // stops the one that is being answered
  let reply = null;
  let pause = null;

  // What is typed

  const editors = {
    sentences: createEditor({
      label: "Sentences",
      placeholder: "One sentence on each line",
      oninput: (sentences) => edit({ sentences }),
    }),
    query: createEditor({
      label: "Query",
      placeholder: "Leave empty to test for a clash",
      single: true,
      oninput: (query) => edit({ query }),
    }),
    proof: views.grade.editor,
  };
  let lastEditor = editors.sentences;
  for (const editor of Object.values(editors)) {
    editor.field.addEventListener("focus", () => {
      lastEditor = editor;
    });
    editor.field.addEventListener("keydown", (event) => {
      if (
        event.key !== "Enter" ||
        event.isComposing ||
        !(event.ctrlKey || event.metaKey || editor === editors.query)
      )
        return;
      event.preventDefault();
      askAndLook();
    });
  }
  const reading = html("span");
  const logic = select("Logic", logics, (value) => run({ logic: value }));
  const titles = Object.fromEntries(Object.keys(examples).map((name) => [name, name]));
  const example = select("Examples", { "": "Examples", ...titles }, (name) => {
    if (name) begin("Examples", newWork({ ...usual(), ...examples[name] }));
  });
  const visibleEditor = () => (lastEditor.field.offsetParent ? lastEditor : editors.sentences);
  const signs = Object.entries(SIGNS).map(([sign, name]) =>
    button(sign, () => visibleEditor().insert(sign), {
      class: "square",
      "aria-label": name,
      title: name,
      tabindex: -1,
    }),
  );

  const usual = () => ({ view: bench.work.view, method: bench.work.method });
  const bringBack = button("", () => history.back(), { class: "wrapping" });
  const loss = html("div", { class: "controls" }, bringBack);

  /** Before an action loses work, take a new place in the history, so that Back brings the old work back. */
  function setAside(action) {
    keepInAddress(bench.work);
    history.pushState({ ...history.state, action }, "");
    showLoss();
  }

  function showLoss() {
    loss.hidden = !history.state?.action;
    bringBack.textContent = `Bring back the work from before “${history.state?.action}”`;
  }

  function begin(action, work) {
    setAside(action);
    load(work);
  }

  function load(work) {
    for (const [name, editor] of Object.entries(editors)) editor.write(work[name]);
    logic.value = work.logic;
    bench.work = work;
    showLoss();
    run();
  }

  function change(changes) {
    amend(bench.work, changes);
    keepInTab(bench.work);
    clearTimeout(pause);
    pause = setTimeout(() => keepInAddress(bench.work), PAUSE);
  }

  function edit(changes) {
    amend(bench.work, changes);
    keepInTab(bench.work);
    question?.abort();
    question = null;
    example.value = "";
    result.classList.add("stale");
    result.inert = true;
    showReply(null);
    say("The text has changed. Ask again.");
    clearTimeout(pause);
    pause = setTimeout(check, PAUSE);
  }

  async function check() {
    keepInAddress(bench.work);
    const { sentences, query, proof } = bench.work;
    const checked = await post("logic-check", bench.work).catch(onRefusal(complain));
    if (!checked || sentences !== bench.work.sentences || query !== bench.work.query) return;
    if (proof !== bench.work.proof) return;
    if (!checked.derivation) showReading(checked);
    else if (!question && !reply) run(); // a derivation is graded as it is typed
  }

  function showReading({ faults, count, first_order }) {
    for (const [name, editor] of Object.entries(editors))
      editor.mark(faults.filter(({ box }) => box === name));
    reading.textContent = `${count} ${first_order ? "first-order" : "propositional"}`;
  }

  // What is answered

  const tabs = Object.entries(views).map(([view, { title }]) =>
    button(title, () => run({ view }), { "data-view": view }),
  );
  const controls = Object.entries(views).map(([view, each]) =>
    html("div", { class: "controls", "data-view": view }, each.controls),
  );
  const status = html("div", { class: "status", role: "status" });
  const result = html("div", { class: "work", tabindex: 0, role: "region", "aria-label": "Result" });
  const stop = () => question?.abort();
  const copiers = [copier("Markdown", () => reply?.markdown), copier("LaTeX", () => reply?.latex)];
  const say = (text, ...more) => fill(status, html("p", { class: "muted" }, text, more));

  function complain(message) {
    fill(status, html("p", { class: "verdict error" }, `Error: ${message}`));
  }

  function showReply(latest) {
    reply = latest;
    for (const each of copiers) each.setAttribute("aria-disabled", !reply);
  }

  async function run(changes = {}, more = {}) {
    const { work } = bench;
    amend(work, changes);
    const view = views[work.view];
    clearTimeout(pause);
    keepInAddress(work);
    stop();
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.view === work.view);
    for (const each of controls) each.hidden = each.dataset.view !== work.view || !view.controls;
    view.prepare?.();
    showReply(null);
    fill(status);
    result.classList.add("stale");
    if (view.idle?.(more)) return fill(result);

    const mine = new AbortController();
    question = mine;
    const began = Date.now();
    const clock = html("span");
    const tick = () => {
      if (!clock.isConnected) say("Thinking", clock, button("Stop", stop));
      clock.textContent = ` for ${Math.round((Date.now() - began) / 1000)} s `;
    };
    const ticking = setInterval(tick, PATIENCE);
    mine.signal.addEventListener("abort", () => {
      clearInterval(ticking);
      fill(result);
      say("Stopped.");
    });
    const request = { ...requestFor(work), ...more };
    const answer = await ask(request, mine.signal).catch(onRefusal((refused) => ({ refused })));
    if (mine.signal.aborted) return;
    clearInterval(ticking);
    question = null;
    show(answer, view);
  }

  /** On a phone the answer is below the text, out of sight. */
  function askAndLook() {
    run().then(() => result.scrollIntoView({ block: "nearest" }));
  }

  function show(answer, view) {
    result.classList.remove("stale");
    result.inert = false;
    fill(result, answer.blocks && view.draw(answer));
    if (answer.refused) return complain(answer.refused);
    showReading(answer);
    if (!answer.blocks) return complain("mend what is marked, and ask again.");
    showReply(answer);
    const { verdict, warnings } = answer;
    fill(
      status,
      verdict ? html("p", { class: `verdict ${verdict.good ? "yes" : "no"}` }, words(verdict.words)) : null,
      warnings.map((text) => html("p", { class: "notice" }, `Note: ${text}`)),
    );
  }

  // The page

  const showHelp = () => help.showModal();
  const names = Object.keys(views);
  const go = (by) => views[bench.work.view].go?.(by);
  const help = bindKeys({
    "The work": [
      { keys: ["s"], does: "Edit the sentences", run: () => editors.sentences.field.focus() },
      { keys: ["q"], does: "Edit the query. Enter asks it", run: () => editors.query.field.focus() },
      { keys: names.map((_, n) => `${n + 1}`), does: "Choose a view", run: (key) => tabs[key - 1].click() },
      { keys: ["n", "b"], does: "Next step, or back", run: (key) => go(key === "n" ? 1 : -1) },
      { keys: ["Escape"], does: "Stop a question, or leave a box of text", run: stop },
    ],
    "The page": [
      { keys: ["t"], does: "Light or dark", run: switchTheme },
      { keys: ["?"], does: "This help", run: showHelp },
    ],
  });
  document.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape" || !target.matches("textarea")) return;
    stop();
    tabs[names.indexOf(bench.work.view)].focus();
  });

  const address = () => {
    keepInAddress(bench.work);
    return location.href;
  };
  document.body.append(
    html(
      "header",
      { class: "masthead" },
      html("div", {}, html("h1", {}, title)),
      links.map(({ title, href }) => html("a", { href }, title)),
      iconButton("theme", "Light or dark", switchTheme),
      iconButton("keyboard", "Keys", showHelp),
    ),
    html(
      "main",
      { class: "bench" },
      panel(
        { title: "Sentences", note: reading, kind: "told" },
        html(
          "div",
          { class: "controls" },
          example,
          openButton("Open", (text) => begin("Open", fromFile(text, choices, usual())), complain),
          button("Save", () => save("sentences.kb", toFile(bench.work))),
        ),
        editors.sentences.element,
        html("div", { class: "controls signs" }, signs, logic),
        html(
          "div",
          { class: "controls asking" },
          html("h3", {}, "Query"),
          editors.query.element,
          button("Ask", askAndLook, { class: "primary" }),
        ),
      ),
      html(
        "section",
        { class: "panel answered", "aria-label": "Answer" },
        html("nav", { "aria-label": "Views" }, tabs),
        controls,
        loss,
        status,
        result,
        html(
          "footer",
          { class: "controls" },
          html("span", { class: "muted" }, "Copy"),
          copiers,
          copier("Link", address),
        ),
      ),
    ),
  );

  const first = () => (file === null ? newWork(Object.values(examples)[0]) : fromFile(file, choices));
  const follow = async (reloaded) => load(workInAddress(choices, reloaded) ?? first());
  addEventListener("popstate", () => follow(false).catch(onRefusal(complain)));
  loss.hidden = true;
  follow(performance.getEntriesByType("navigation")[0]?.type === "reload").catch(onRefusal(complain));
}
