// A run's events, a page at a time.

import { get } from "./api.js";
import { h } from "./dom.js";
import { clipped, dateTime, json, timeOfDay } from "./format.js";
import { live } from "./live.js";
import { currentRoute, urlWith } from "./location.js";
import { loaded, payload, table } from "./parts.js";

const PAGE = 200;
const LINE = 110;

/** @typedef {{events: HistoryEvent[], next?: number}} Page */

/** @param {HistoryEvent} event */
function row({ time, type, step, data }) {
  const line = Object.entries(data ?? {})
    .map(([name, value]) => `${name}=${clipped(json(value), LINE)}`)
    .join(" ");
  const millis = String(new Date(time).getMilliseconds()).padStart(3, "0");
  return [
    h("time.quiet", { datetime: time, title: dateTime(time) }, `${timeOfDay(time)}.${millis}`),
    h("span", { class: /Failed|Error|Lost/.test(type) && "toned Failed" }, type),
    step && h("a", { href: urlWith({ step, tab: "", after: "", skip: "", execution: "", attempt: "" }) }, step),
    line.length > LINE
      ? h("details", {}, h("summary", {}, h("code", {}, clipped(line, LINE))), payload(data))
      : h("code", {}, line),
  ];
}

/** @param {Run} run */
export function history(run) {
  const [after, skip] = [currentRoute().options.after, currentRoute().options.skip].map(
    (option) => Number(option) || 0,
  );
  const load = async () => {
    /** @type {Page} */
    let all = { events: [], next: after };
    // The server pages by commits, and one of a wide loop holds thousands of events, so this asks for few at first.
    for (let limit = 1; all.next !== undefined && all.events.length < PAGE; limit = Math.min(2 * limit, 32)) {
      /** @type {Page} */
      const page = await get(["runs", run.name, "history"], { after: all.next, limit });
      all = { events: [...all.events, ...page.events], next: page.next };
    }
    return all;
  };
  const pollDelay = (/** @type {Page} */ { next }) => (next === undefined ? 3000 : Infinity);
  return loaded(live(`history/${run.id}/${after}`, load, pollDelay), ({ events, next }) => {
    const later = events.length > skip + PAGE ? { skip: skip + PAGE } : next !== undefined && { after: next, skip: "" };
    return [
      table(["Time", "Event", "Step", "Data"], events.slice(skip, skip + PAGE).map(row)),
      h(
        "div.buttons",
        {},
        after + skip > 0 && h("a.button", { href: urlWith({ after: "", skip: "" }) }, "First events"),
        later && h("a.button", { href: urlWith(later) }, "Later events"),
      ),
    ];
  });
}
