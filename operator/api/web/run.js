// One run.

import { actions } from "./actions.js";
import { diagnosis } from "./diagnosis.js";
import { h } from "./dom.js";
import { elapsed } from "./format.js";
import { graph } from "./graph.js";
import { history } from "./history.js";
import { watch } from "./live.js";
import { currentRoute, routeUrl, urlWith } from "./location.js";
import { logs } from "./logs.js";
import { badge, facts, failure, labels, loaded, payload, relativeTime, section } from "./parts.js";
import { stepPanel } from "./step.js";
import { timeline } from "./timeline.js";

const TABS = ["Graph", "Timeline", "Data", "Logs", "History"];

/** @typedef {{steps: Step[], complete: boolean, since?: string}} RunSteps */

/** @param {RunSteps} runSteps */
function pollDelay({ steps, complete }) {
  if (!complete) return 0;
  return steps.some(({ phase, undos }) => phase === "Running" || phase === "Pending" || undos.running) ? 1000 : 3000;
}

/** Warns if the steps' counts and times are incomplete. @param {RunSteps} runSteps */
function caveat({ complete, since }) {
  if (!complete) return h("p.loading", {}, "Reading the history…");
  return since && h("p.quiet", {}, "The history is long, so counts and times begin ", relativeTime(since));
}

/** @param {string} name */
export function runView(name) {
  /** @type {import("./live.js").Live<Run>} */
  const found = watch(["runs", name], { brief: "true" }, (run) => (run.endedAt ? 3000 : 1000));
  /** @type {import("./live.js").Live<RunSteps>} */
  const runSteps = watch(["runs", name, "steps"], {}, pollDelay);
  const steps = runSteps.data?.steps ?? [];
  const tab = TABS.find((title) => title.toLowerCase() === currentRoute().options.tab) ?? "Graph";
  const link = (/** @type {string} */ title) =>
    h("a", { href: urlWith({ tab: title.toLowerCase() }), "aria-current": title === tab && "page" }, title);

  return loaded(found, (run) => [
    heading(run, steps),
    diagnosis(run, steps),
    h("nav.tabs", { "aria-label": "Views" }, TABS.map(link), runSteps.data && caveat(runSteps.data)),
    h(
      "div.stack",
      { "data-key": tab },
      tab === "Data" &&
        loaded(
          watch(["runs", name], {}, () => 5000),
          data,
        ),
      tab === "Logs" && logs(run),
      tab === "History" && history(run),
      (tab === "Graph" || tab === "Timeline") &&
        loaded(runSteps, () => {
          const step = chosen(run, steps);
          const drawing = tab === "Graph" ? graph(steps, step.name) : timeline(run, steps, step.name);
          reveal(`${run.id}/${tab}/${step.name}`);
          return h("div.split", {}, drawing, stepPanel(run, steps, step));
        }),
    ),
  ]);
}

let revealed = "";

/** Scrolls a large drawing to the chosen step, once for each `choice`. @param {string} choice */
function reveal(choice) {
  if (choice === revealed) return;
  revealed = choice;
  queueMicrotask(() => {
    const step = document.querySelector("[data-stop][aria-current]");
    const frame = step?.closest(".card");
    if (!step || !frame) return;
    const inner = step.getBoundingClientRect();
    const outer = frame.getBoundingClientRect();
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      frame.scrollTop += inner.top - outer.top - outer.height / 3;
    if (inner.left < outer.left || inner.left > outer.right - 100) frame.scrollLeft += inner.left - outer.left - 24;
  });
}

/** Returns the step in the URL, or else the most relevant step. @param {Run} run @param {Step[]} steps */
function chosen(run, steps) {
  const names = [currentRoute().options.step, run.error?.step, run.waiting[0]?.step];
  const [named] = names.flatMap((name) => steps.find((step) => step.name === name) ?? []);
  return named ?? steps.findLast((step) => step.error) ?? steps.find((step) => step.attempts) ?? steps[0];
}

/** @param {Run} run @param {Step[]} steps */
function heading(run, steps) {
  const state = run.stalled ? "Stalled" : run.paused ? "Paused" : run.phase;
  const tags = labels((selector) => routeUrl("runs", "", { selector }), run.labels);
  return [
    h("div.title", {}, h("h1", {}, run.name), badge(state), actions(run, steps)),
    facts([
      ["Template", run.template && h("a", { href: routeUrl("templates", run.template) }, run.template)],
      ["Started", relativeTime(run.startedAt)],
      [run.endedAt ? "Took" : "So far", elapsed(run)],
      ["Steps", `${run.progress.done} of ${run.progress.total}`],
      ["Id", h("code", {}, run.id)],
      ["Labels", tags.length > 0 && tags],
    ]),
  ];
}

/** @param {Run} run */
function data({ input, output, error, vars }) {
  return h(
    "div.card.panel",
    {},
    section("Input", payload(input)),
    output !== undefined && section("Output", payload(output)),
    error && section("Error", failure(error)),
    Object.keys(vars).length > 0 && section("Vars", payload(vars)),
  );
}
