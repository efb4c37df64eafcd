// The pieces that several views share.

import { h, svg } from "./dom.js";
import { count, dateTime, indented, json, relative } from "./format.js";

/** A browser is slow to lay out much more text than this. */
const MAX_SHOWN = 256 * 1024;

/** Each phase has a shape, so that colour is not the only cue. @type {Record<string, string>} */
const MARKS = {
  Running: "M8 1.5a6.5 6.5 0 0 1 6.5 6.5",
  Succeeded: "m5 8.2 2 2 4-4.2",
  Failed: "m5.7 5.7 4.6 4.6m0-4.6-4.6 4.6",
  Cancelled: "m5.5 10.5 5-5",
  Terminated: "M6.3 6.3h3.4v3.4H6.3z",
  Skipped: "M5.5 8h5",
  Paused: "M6.5 5.7v4.6m3-4.6v4.6",
  Stalled: "M8 4.8v3.6m0 2.6v.1",
};

/** @param {string} phase */
export function phaseIcon(phase) {
  const shape = [svg("circle", { cx: 8, cy: 8, r: 6.5 }), svg("path", { d: MARKS[phase] })];
  return svg(`svg.mark.${phase}`, { viewBox: "0 0 16 16", role: "img", "aria-label": phase }, shape);
}

/** @param {string} phase */
export function badge(phase) {
  return h(`span.badge.${phase}`, {}, h("span", { "aria-hidden": "true" }, phaseIcon(phase)), phase);
}

/** @param {string} at */
export function relativeTime(at) {
  return h("time", { datetime: at, title: dateTime(at) }, relative(at));
}

/** @param {string} label @param {() => unknown} onclick */
export function button(label, onclick, kind = "") {
  return h("button", { type: "button", class: kind, "data-key": label, onclick }, label);
}

/** A row that begins with a link uses the link as its key. @param {string[]} headings @param {Child[][]} rows */
export function table(headings, rows) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map((row) => {
    const cells = row.map((cell) => h("td", {}, cell));
    return h("tr", { "data-key": row[0] instanceof HTMLAnchorElement && row[0].hash }, cells);
  });
  return h("div.card.scrolls", {}, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/** Lists the `pairs` that have a value. @param {[string, Child][]} pairs */
export function facts(pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  return h(
    "dl.facts",
    {},
    given.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
}

/** @param {(label: string) => string} link @param {Record<string, string>} all */
export function labels(link, all = {}) {
  const each = Object.entries(all).map(([name, value]) => `${name}=${value}`);
  return each.map((label) => h("a.tag", { href: link(label) }, label));
}

/** @param {string} title @param {Child[]} content */
export function section(title, ...content) {
  return h("section", { "aria-label": title }, h("h3", {}, title), content);
}

/** @param {string} title @param {Child[]} advice */
export function empty(title, ...advice) {
  return h("div.empty", {}, h("strong", {}, title), h("p", {}, advice));
}

/** @param {Excerpt} excerpt */
export function code({ text, size }) {
  const shown = text.slice(0, MAX_SHOWN);
  const isCut = new TextEncoder().encode(shown).length < size;
  return [
    h("pre", { tabindex: 0 }, indented(shown), isCut && "…"),
    isCut && h("p.quiet", {}, `This is the beginning of ${count(size)} bytes. The history has them all.`),
  ];
}

/** @param {unknown} value */
export function payload(value) {
  const text = json(value);
  return code({ text, size: new TextEncoder().encode(text).length });
}

/** @param {Failure} error */
export function failure({ type, message, details }) {
  return h("div.failure", {}, h("strong", {}, type), h("p", {}, message), details !== undefined && payload(details));
}

/**
 * Renders the data with `view` once it has loaded, and shows any error above it.
 * @template T @param {import("./live.js").Live<T>} source @param {(data: T) => Child} view
 */
export function loaded({ data, error }, view) {
  const stale = data === undefined ? "" : "This may be out of date: ";
  return [
    h("p.notice.Failed", { role: "alert", hidden: !error }, error && stale + error),
    data === undefined ? !error && h("p.loading", {}, "Loading…") : view(data),
  ];
}

/** A bar that `shares` fill from the left. @param {number} total @param {Partial<Record<Phase, number>>} shares */
export function meter(total, shares) {
  const parts = Object.entries(shares).filter(([, share]) => share);
  return h(
    "span.meter",
    {},
    parts.map(([phase, share]) => h(`i.${phase}`, { style: `width: ${(100 * share) / total}%` })),
  );
}
