// Explains a run's state, with a button or a link beside each finding that the user can act on.

import { confirmAction, signal } from "./actions.js";
import { h } from "./dom.js";
import { clipped, plural, relative } from "./format.js";
import { watch } from "./live.js";
import { currentRoute, routeUrl, urlWith } from "./location.js";
import { button, phaseIcon } from "./parts.js";

const MAX_WAITS = 4;

/** Replaces the timestamp in a wait's text with a relative time. @param {string} what */
export function withRelativeTimes(what) {
  return what.replace(/at (\d{4}-\d\d-\d\dT[\d:]{8}Z)/, (_, time) =>
    Date.parse(time) > Date.now() + 1000 ? relative(time) : "now",
  );
}

/** @param {string} phase @param {Child} text @param {Child} [remedy] */
function finding(phase, text, remedy) {
  return h(`li.notice.${phase}`, {}, phaseIcon(phase), h("p", {}, text), remedy);
}

/** @param {string} step */
function link(step) {
  const tab = currentRoute().options.tab === "timeline" ? "timeline" : undefined;
  return step ? h("a", { href: urlWith({ step, tab, item: "", execution: "", attempt: "" }) }, step) : "The run";
}

/** @param {Run} run @param {Step[]} steps @param {Wait} wait */
function waiting(run, steps, { step, for: what, reason, name = "" }) {
  const text = [link(step), ` is waiting for ${withRelativeTimes(what)}`];
  const queueLink = () => h("a.button", { href: routeUrl("queues", name) }, "See the queue");
  switch (reason) {
    case "Signal":
      return finding(
        "Running",
        text,
        button(`Send ${name}`, () => signal(run, steps, name), "primary"),
      );
    case "ChildRun":
      return finding("Running", text, h("a.button", { href: routeUrl("runs", name) }, "Open the child"));
    case "Worker": {
      /** @type {Load | undefined} */
      const load = watch(["queues", name]).data;
      const state = load && `, which has ${plural(load.workers, "worker")} and ${plural(load.ready, "task")} waiting`;
      return finding(load?.workers === 0 ? "Stalled" : "Running", [text, state], queueLink());
    }
    case "QueueNotFound":
    case "QueuePaused":
      return finding("Stalled", text, queueLink());
    case "TemplateNotFound":
    case "RetryBackoff":
      return finding("Stalled", text);
    default:
      return finding("Running", text);
  }
}

/** @param {Run} run @param {Step[]} steps */
export function diagnosis(run, steps) {
  const { error, stalled } = run;
  // A loop's items mostly wait for the same thing, so each step shows one wait, preferably a retry.
  const isRetrying = (/** @type {Wait} */ wait) => Number(wait.reason === "RetryBackoff");
  const sorted = run.waiting.toSorted((a, b) => isRetrying(b) - isRetrying(a));
  const waits = sorted.filter((wait, index) => sorted.findIndex(({ step }) => step === wait.step) === index);
  const describe = (/** @type {Failure} */ { type, message }) => [
    h("strong", {}, clipped(type, 80)),
    `: ${clipped(message, 400)}`,
  ];
  return h(
    "ul.diagnosis",
    { "aria-label": "Diagnosis" },
    error &&
      finding(
        run.phase,
        [error.step && [link(error.step), " failed with "], describe(error)],
        button("Retry the run", () => confirmAction(run, "Retry"), "primary"),
      ),
    stalled && finding("Stalled", `Stalled: ${stalled}. It goes on by itself once that is mended.`),
    run.paused &&
      finding(
        "Paused",
        "It is paused.",
        button("Resume the run", () => confirmAction(run, "Resume"), "primary"),
      ),
    waits.slice(0, MAX_WAITS).map((wait) => waiting(run, steps, wait)),
    run.failedUndos.map((undo) =>
      finding("Failed", ["The undo of ", link(undo.step ?? ""), " gave up: ", describe(undo)]),
    ),
    Object.entries(run.unreadSignals)
      .slice(0, MAX_WAITS)
      .map(([name, number]) => finding("Pending", `No step has taken ${plural(number, "signal")} named ${name}`)),
  );
}
