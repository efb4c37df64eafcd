// The list of runs.

import { get } from "./api.js";
import { h } from "./dom.js";
import { elapsed } from "./format.js";
import { live } from "./live.js";
import { currentRoute, query, routeUrl, setOptions, urlWith } from "./location.js";
import { badge, empty, labels, loaded, relativeTime, table } from "./parts.js";

const PHASES = ["", "Running", "Failed", "Succeeded", "Cancelled", "Terminated"];
const HOURS = { "Any time": "", "Last hour": "1", "Last day": "24", "Last week": "168" };
const PAGE = 50;
const DEBOUNCE = 200;

/** @typedef {{runs: RunRow[], next?: string}} Page */

/** The last list stays while the next is loaded, so that the page does not flash at each key. */
let last = { namespace: "", page: /** @type {Page | undefined} */ (undefined) };
let debounceTimer = 0;

/** @param {string} option @param {string} label */
function filter(option, label, placeholder = label) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(
      () => target.isConnected && setOptions({ [option]: target.value.trim(), after: "" }),
      DEBOUNCE,
    );
  };
  return h("input", {
    type: "search",
    value: currentRoute().options[option],
    "aria-label": label,
    placeholder,
    oninput,
  });
}

function filters() {
  const { phase = "", hours = "" } = currentRoute().options;
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    setOptions({ hours: target.value, after: "" });
  const times = Object.entries(HOURS).map(([text, value]) => h("option", { value, selected: value === hours }, text));
  const choice = (/** @type {string} */ value) =>
    h("a", { href: urlWith({ phase: value, after: "" }), "aria-current": value === phase && "page" }, value || "All");
  return [
    h(
      "div.filters",
      { role: "search" },
      filter("search", "Search by name"),
      filter("template", "Template"),
      filter("selector", "Labels", "Labels, as in team=shop"),
      h("select", { "aria-label": "Started", onchange }, times),
    ),
    h("nav.tabs", { "aria-label": "Phases" }, PHASES.map(choice)),
  ];
}

/** @param {RunRow} run */
function row(run) {
  return [
    h("a.name", { href: routeUrl("runs", run.name), "data-stop": true }, run.name),
    badge(run.phase),
    run.template && h("a.quiet", { href: urlWith({ template: run.template, after: "" }) }, run.template),
    labels((selector) => urlWith({ selector, after: "" }), run.labels),
    relativeTime(run.startedAt),
    elapsed(run),
  ];
}

export function runsView() {
  const { namespace, options } = currentRoute();
  const { search, template, selector, phase, hours, after } = options;
  const asked = { search, template, selector, phase, after };
  const since = () => (Number(hours) ? new Date(Date.now() - Number(hours) * 3_600_000).toISOString() : undefined);
  /** @type {import("./live.js").Live<Page>} */
  const { data, error } = live(
    `runs${query({ ...asked, hours })}`,
    async () => get(["runs"], { ...asked, since: since(), limit: PAGE }),
    () => 2000,
  );
  last = { namespace, page: data ?? (last.namespace === namespace && !error ? last.page : undefined) };
  const none = query({ ...asked, hours })
    ? empty("No run matches", h("a", { href: routeUrl("runs") }, "Clear the filters"))
    : empty("No runs yet", "Start a ", h("a", { href: routeUrl("templates") }, "template"), ", or apply a Workflow.");
  return [
    h("div.title", {}, h("h1", {}, "Runs")),
    filters(),
    loaded({ data: last.page, error }, ({ runs, next }) => [
      runs.length ? table(["Name", "Phase", "Template", "Labels", "Started", "Duration"], runs.map(row)) : none,
      h(
        "div.buttons",
        {},
        after && h("a.button", { href: urlWith({ after: "" }) }, "Newest"),
        next && h("a.button", { href: urlWith({ after: next }) }, "Older"),
      ),
    ]),
  ];
}
