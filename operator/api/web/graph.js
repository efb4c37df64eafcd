// Steps as boxes, joined by the order that they run in.

import { h, svg } from "./dom.js";
import { count, elapsed, plural } from "./format.js";
import { CARD, layout } from "./layout.js";
import { urlWith } from "./location.js";
import { meter, phaseIcon } from "./parts.js";

/** Describes a step's kind in a few words. @param {Outline} step */
export function kindOf({ kind, subject, name, conditional, forEach, repeat }) {
  const action = `${kind.toLowerCase()} ${subject && subject !== name ? subject : ""}`.trim();
  return [conditional && "if", forEach && "forEach", repeat && "repeat", action].filter(Boolean).join(" · ");
}

/** @param {Outline} step */
export const isRepeated = (step) => step.inLoop || step.forEach || step.repeat;

/** @param {Counts} counts */
export const total = ({ running, succeeded, failed, cancelled, skipped }) =>
  running + succeeded + failed + cancelled + skipped;

/** Returns a CSS class and the most useful remark on a step besides its phase. @param {Step} step */
function remark(step) {
  const { executions, undos, items } = step;
  if (undos.running) return ["Stalled", "undoing"];
  if (undos.failed) return ["Failed", "undo failed"];
  if (undos.succeeded) return ["Stalled", "undone"];
  if (isRepeated(step) && executions.failed) return ["Failed", `${count(executions.failed)} failed`];
  if (executions.caught) return ["Stalled", `${isRepeated(step) ? count(executions.caught) : "error"} caught`];
  if (!isRepeated(step) && step.attempts > 1) return ["Stalled", plural(step.attempts, "attempt")];
  if (!items && isRepeated(step) && total(executions))
    return ["", `× ${count(total(executions) - executions.skipped)}`];
  return undefined;
}

/** The attributes of the link that chooses a step. @param {Step} step @param {string} [chosen] */
export function stepLink({ name }, chosen) {
  const href = urlWith({ step: name, execution: "", attempt: "" });
  return { href, "aria-current": name === chosen && "true", "data-stop": true, title: name };
}

/** @param {Step} step @param {string} [chosen] */
function card(step, chosen) {
  const { items, executions } = step;
  const [tone, text] = remark(step) ?? [];
  const progress = items && `${count(items.done)} / ${count(items.total)}`;
  return h(
    "a.head",
    stepLink(step, chosen),
    phaseIcon(step.phase),
    h("strong", {}, step.name),
    h("span.quiet", {}, step.phase !== "Skipped" && elapsed(step)),
    h("small", {}, progress ?? kindOf(step)),
    h("small", { class: tone && `toned ${tone}` }, text),
    items && meter(items.total, { Succeeded: items.done, Failed: executions.failed, Running: executions.running }),
  );
}

/** @param {number[][]} points */
function curve([[x, top], [, y], [toX, toY]]) {
  const middle = (y + toY) / 2;
  return `M${x} ${top}V${y}C${x} ${middle} ${toX} ${middle} ${toX} ${toY}`;
}

/** The steps of a run, or of a template. @param {(Step | Outline)[]} steps @param {string} [chosen] */
export function graph(steps, chosen) {
  const { width, height, boxes, lines, captions } = layout(steps);
  const phase = (/** @type {Step | Outline} */ step) => ("phase" in step ? step.phase : "Written");
  const drawn = boxes.map(({ step, ...box }) =>
    h(
      `div.box.${phase(step)}`,
      {
        class: box.height > CARD.height && "group",
        style: `left: ${box.x}px; top: ${box.y}px; width: ${box.width}px; height: ${box.height}px`,
      },
      "phase" in step
        ? card(step, chosen)
        : h("div.head", {}, phaseIcon("Pending"), h("strong", {}, step.name), h("span"), h("small", {}, kindOf(step))),
    ),
  );
  const canvas = h(
    "div.canvas",
    { style: `width: ${width}px; height: ${height}px; --head: ${CARD.height}px` },
    drawn,
    captions.map((it) => h("div.caption", { style: `left: ${it.x}px; top: ${it.y}px; width: ${it.width}px` }, it.text)),
    svg(
      "svg.lines",
      { width, height, "aria-hidden": "true" },
      lines.map(({ step, points }) => svg(`path.${phase(step)}`, { d: curve(points) })),
    ),
  );
  return h("div.card.graph", { role: "group", "aria-label": "Graph", tabindex: 0 }, canvas);
}
