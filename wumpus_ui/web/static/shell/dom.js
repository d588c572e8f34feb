// Building elements. A string child always becomes a text node, so nothing in a document is read as markup.

/** Make an HTML element. An attribute named on… is a listener; false and null are left out, as children too. */
export const html = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);

/** Make an SVG element, in the same way. */
export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function build(element, attributes = {}, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

const isPresent = (value) => value !== false && value !== null && value !== undefined;

/** Replace the children of an element. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

/** A small picture: the element with this id in one of the page's SVG files, drawn around the origin. */
export const icon = (id) =>
  svg(
    "svg",
    { class: "icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" },
    svg("use", { href: `#${id}` }),
  );

export const button = (content, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, content);

export const iconButton = (id, name, onclick) =>
  button(icon(id), onclick, { class: "square", "aria-label": name, title: name });

function ignoreRepeatedClick(event) {
  if (event.detail <= 1) document.removeEventListener("click", ignoreRepeatedClick, { capture: true });
  else if (event.target.closest("button")) event.stopPropagation();
}

/** Call this when a click has put other buttons under the pointer. The rest of a double click presses none. */
export const ignoreRestOfClick = () => document.addEventListener("click", ignoreRepeatedClick, { capture: true });

/** A titled box. `note` stands at the right of the title. */
export const panel = ({ title, note, kind }, ...children) =>
  html(
    "section",
    { class: `panel ${kind}`, "aria-label": title },
    html("header", {}, html("h2", {}, title), note),
    children,
  );

/** A modal dialog, added to the page and closed. */
export function dialog({ title, kind }, ...children) {
  const header = html(
    "header",
    {},
    html("h2", {}, title),
    iconButton("close", "Close", () => element.close()),
  );
  const element = html("dialog", { class: kind, "aria-label": title }, header, children);
  return document.body.appendChild(element);
}

const GROUPED = new Intl.NumberFormat("en-US");

/** Write a number as in 1,234 or −10. */
export const number = (value) => GROUPED.format(value).replace("-", "−");

export const signed = (value) => (value > 0 ? "+" : "") + number(value);

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
