// One step of a run: its input, output, error, attempts and logs.

import { rollback, rollbackTargets } from "./actions.js";
import { withRelativeTimes } from "./diagnosis.js";
import { h } from "./dom.js";
import { count, elapsed, timeOfDay } from "./format.js";
import { isRepeated, kindOf, total } from "./graph.js";
import { watch } from "./live.js";
import { currentRoute, routeUrl, setOptions, urlWith } from "./location.js";
import { logs } from "./logs.js";
import { badge, button, code, facts, failure, loaded, phaseIcon, relativeTime, section } from "./parts.js";

/** @param {Run} run @param {Step[]} steps @param {Step} step */
export function stepPanel(run, steps, step) {
  const item = isRepeated(step) ? currentRoute().options.item : undefined;
  /** @type {import("./live.js").Live<{executions: Execution[], complete: boolean}>} */
  const found = watch(["runs", run.name, "steps", step.name], { item }, ({ complete }) => (complete ? 1000 : 0));
  return h(
    "aside.card.panel",
    { "aria-label": `Step ${step.name}`, "data-key": step.name },
    h("header", {}, h("div", {}, h("h2", {}, step.name), h("p.quiet", {}, kindOf(step))), badge(step.phase)),
    step.waiting.map((what) => h("p.notice.Running", {}, `Waiting for ${withRelativeTimes(what)}`)),
    isRepeated(step) && [counts(step), itemInput(step, item)],
    loaded(found, ({ executions, complete }) => {
      if (executions.length) return executionPicker(run, step, executions);
      if (!complete) return h("p.loading", {}, "Reading the history…");
      return step.error && !item ? failure(step.error) : h("p.quiet", {}, `${item ? "That one" : "It"} has not run.`);
    }),
    rollbackTargets(steps).includes(step) && button("Roll back to here", () => rollback(run, steps, step.name)),
  );
}

/** @param {Step} step */
function counts({ executions, undos, attempts, items }) {
  const shown = (/** @type {number} */ number) => number > 0 && count(number);
  return facts([
    ["Items", items && count(items.total)],
    ["Running", shown(executions.running)],
    ["Succeeded", shown(executions.succeeded)],
    ["Caught", shown(executions.caught)],
    ["Failed", shown(executions.failed)],
    ["Cancelled", shown(executions.cancelled)],
    ["Skipped", shown(executions.skipped)],
    ["Undone", shown(undos.succeeded)],
    ["Attempts", attempts > total(executions) && count(attempts)],
  ]);
}

/** @param {Step} step @param {string} [item] */
function itemInput(step, item) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    setOptions({ step: step.name, item: target.value, execution: "", attempt: "" });
  const label = "Go to an item or round by its index";
  return h("input", { type: "number", min: 0, value: item, placeholder: label, "aria-label": label, onchange });
}

/**
 * Shows the execution in the URL, or else the most relevant one.
 * @param {Run} run @param {Step} step @param {Execution[]} all
 */
function executionPicker(run, step, all) {
  const isRetrying = (/** @type {Execution} */ it) => !it.endedAt && it.attempts.some((attempt) => attempt.error);
  const chosen =
    all.find((it) => String(it.number) === currentRoute().options.execution) ??
    all.findLast(isRetrying) ??
    (isRepeated(step) ? (all.findLast((it) => it.phase === "Failed") ?? all.findLast((it) => it.error)) : undefined) ??
    all.findLast((it) => !it.undo || it.phase !== "Succeeded") ??
    all[0];
  const choice = (/** @type {Execution} */ it) =>
    h(
      "a.chip",
      {
        href: urlWith({ step: step.name, execution: it.number, attempt: "" }),
        "aria-current": it === chosen && "true",
        "data-key": it.number,
      },
      phaseIcon(it.error && it.phase === "Succeeded" ? "Stalled" : it.phase),
      [it.undo && "undo", it.indexes.length ? `#${it.indexes.join(".")}` : timeOfDay(it.startedAt)]
        .filter(Boolean)
        .join(" "),
    );
  const hasChoice = all.length > 1 || isRepeated(step);
  return [hasChoice && h("nav.chips", { "aria-label": "Executions" }, all.map(choice)), execution(run, step, chosen)];
}

/** @param {Run} run @param {Step} step @param {Execution} it */
function execution(run, step, it) {
  const logged =
    it.attempts.find(({ number }) => String(number) === currentRoute().options.attempt) ??
    it.attempts.findLast(({ startedAt }) => startedAt);
  /** @param {Attempt} attempt */
  const row = (attempt) =>
    h(
      "a.attempt",
      {
        href: urlWith({ step: step.name, execution: it.number, attempt: attempt.number }),
        "aria-current": attempt === logged && it.attempts.length > 1 && "true",
      },
      phaseIcon(attempt.phase),
      h("span", {}, `Attempt ${attempt.number}`, h("span.quiet", {}, attempt.host && ` on ${attempt.host}`)),
      h("span.quiet", {}, attempt.startedAt ? elapsed(attempt) : !attempt.endedAt && "queued"),
      attempt.error && h("small", {}, `${attempt.error.type}: ${attempt.error.message}`),
    );
  return [
    facts([
      ["Started", relativeTime(it.startedAt)],
      [it.endedAt ? "Took" : "So far", elapsed(it)],
      ["Queue", it.queue && h("a", { href: routeUrl("queues", it.queue) }, it.queue)],
      ["Child run", it.child && h("a", { href: routeUrl("runs", it.child) }, it.child)],
    ]),
    it.error && section(it.phase === "Succeeded" ? "Caught error" : "Error", failure(it.error)),
    it.attempts.length > 0 && section("Attempts", it.attempts.map(row)),
    logged?.id && section(`Logs of attempt ${logged.number}`, logs(run, logged.id)),
    it.input && section("Input", code(it.input)),
    it.output && section("Output", code(it.output)),
  ];
}
