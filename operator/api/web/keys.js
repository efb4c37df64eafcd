// Shortcuts. Everything can also be reached with Tab.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { routeUrl } from "./location.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** Moves through the rows of a list, or the steps of a run. @param {number} by */
function move(by) {
  const stops = all("[data-stop]");
  const focused = stops.findIndex((stop) => stop === document.activeElement);
  const from = focused < 0 ? stops.findIndex((stop) => stop.ariaCurrent) : focused;
  stops[Math.max(0, from + by)]?.focus();
}

/** @param {number} by */
function switchTab(by) {
  const tabs = all(".tabs a");
  tabs.at((tabs.findIndex((tab) => tab.ariaCurrent) + by) % tabs.length)?.click();
}

function search() {
  const [box] = all("input[type=search]");
  if (box) return box.focus();
  addEventListener("hashchange", search, { once: true });
  location.assign(routeUrl("runs"));
}

/** @type {Record<string, [string, () => void]>} */
const KEYS = {
  "/": ["Search runs", search],
  j: ["Next row or step; Enter opens it", () => move(1)],
  k: ["Previous row or step", () => move(-1)],
  "]": ["Next tab", () => switchTab(1)],
  "[": ["Previous tab", () => switchTab(-1)],
  r: ["Runs", () => location.assign(routeUrl("runs"))],
  q: ["Queues", () => location.assign(routeUrl("queues"))],
  t: ["Templates", () => location.assign(routeUrl("templates"))],
  s: ["Schedules", () => location.assign(routeUrl("schedules"))],
  "?": ["These keys", help],
};

export function help() {
  const rows = Object.entries(KEYS).map(([key, [what]]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, what)]);
  openDialog("Keys", h("dl.keys", {}, rows));
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.metaKey || event.ctrlKey !== event.altKey || document.querySelector("dialog[open]")) return;
  if (target.matches("input, textarea, select")) {
    if (event.key !== "Escape") return;
    target.blur();
  } else if (Object.hasOwn(KEYS, event.key)) KEYS[event.key][1]();
  else return;
  event.preventDefault();
}
