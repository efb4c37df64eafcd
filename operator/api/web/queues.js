// Queues, with their backlog and workers over time.

import { get } from "./api.js";
import { h, svg } from "./dom.js";
import { count, duration, timeOfDay } from "./format.js";
import { live } from "./live.js";
import { badge, empty, facts, loaded } from "./parts.js";

/** The shortest and the longest time that a chart covers, in milliseconds. */
const MIN_WINDOW = 120_000;
const MAX_WINDOW = 3_600_000;

/** @typedef {{queues: Queue[], time: string}} Queues */

/** Asks only for the samples that are new. @param {Queues} [last] @returns {Promise<Queues>} */
async function load(last) {
  /** @type {Queues} */
  const { queues, time } = await get(["queues"], { since: last?.time ?? new Date(0).toISOString() });
  const known = new Map(last?.queues.map((queue) => [queue.name, queue.samples]));
  const isOld = (/** @type {Sample=} */ sample) => sample && Date.parse(time) - Date.parse(sample.time) > MAX_WINDOW;
  for (const queue of queues) {
    const all = [...(known.get(queue.name) ?? []), ...queue.samples];
    queue.samples = all.filter((_, index) => !isOld(all[index + 1]));
  }
  return { queues, time };
}

/**
 * @param {Sample[]} samples The last sample is the current load.
 * @param {number} start
 * @param {["ready" | "running" | "workers", string][]} series
 */
function chart(samples, start, series) {
  const end = Date.parse(samples[samples.length - 1].time);
  const x = (/** @type {Sample} */ { time }) => Math.max(0, (100 * (Date.parse(time) - start)) / (end - start));
  const peak = Math.max(1, ...series.flatMap(([name]) => samples.map((sample) => sample[name])));
  const shapes = series.map(([name]) => {
    const y = (/** @type {Sample} */ sample) => 100 - (100 * sample[name]) / peak;
    const line = `M${x(samples[0])} ${y(samples[0])}${samples.map((sample) => `H${x(sample)}V${y(sample)}`).join("")}`;
    return svg(`g.${name}`, {}, svg("path.area", { d: `${line}V100H${x(samples[0])}Z` }), svg("path", { d: line }));
  });
  const label = `${series.map(([, title]) => title).join(" and ")} since ${timeOfDay(start)}, on a scale to ${count(peak)}`;
  return h(
    "figure.chart",
    {},
    h(
      "figcaption.legend",
      {},
      series.map(([name, title]) => h("span", {}, h(`i.${name}`), title)),
    ),
    h("div.scale", {}, h("small", {}, count(peak)), h("small", {}, 0)),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label }, shapes),
    h("div.times", {}, h("small", {}, timeOfDay(start)), h("small", {}, "now")),
  );
}

/** @param {Queue} queue @param {string} time @param {number} start */
function card(queue, time, start) {
  const { name, paused, ready, running, workers, oldestWaitSeconds } = queue;
  const samples = [...queue.samples, { time, ready, running, workers }];
  return h(
    "section.card.queue",
    { "aria-label": `Queue ${name}`, "data-stop": true, tabindex: -1 },
    h(
      "div.stack",
      {},
      h("div.title", {}, h("h2", {}, name), paused && badge("Paused")),
      facts([
        ["Waiting", count(ready)],
        ["Running", count(running)],
        ["Workers", count(workers)],
        ["Oldest wait", ready > 0 && duration(Math.max(1, oldestWaitSeconds) * 1000)],
      ]),
      ready > 0 && !workers && !paused && h("p.notice.Stalled", {}, "Tasks are waiting, and it has no worker."),
    ),
    chart(samples, start, [
      ["ready", "Waiting"],
      ["running", "Running"],
    ]),
    chart(samples, start, [["workers", "Workers"]]),
  );
}

/** Every queue, or `only` one. */
export function queuesView(only = "") {
  return [
    h("div.title", {}, h("h1", {}, "Queues")),
    loaded(
      live("queues", load, () => 2000),
      ({ queues, time }) => {
        const now = Date.parse(time);
        const first = Math.min(now - MIN_WINDOW, ...queues.map((queue) => Date.parse(queue.samples[0]?.time ?? time)));
        const shown = queues.filter(({ name }) => !only || name === only);
        const cards = shown.map((queue) => card(queue, time, Math.max(first, now - MAX_WINDOW)));
        return cards.length
          ? cards
          : empty(only ? `There is no queue ${only}` : "No queues", "Apply a TaskQueue to run activities.");
      },
    ),
  ];
}
