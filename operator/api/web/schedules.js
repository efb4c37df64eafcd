// Schedules, with their next times.

import { h } from "./dom.js";
import { dateTime, plural } from "./format.js";
import { watch } from "./live.js";
import { routeUrl } from "./location.js";
import { empty, loaded, relativeTime, table } from "./parts.js";

/** @param {Schedule} schedule */
function row({ name, cron, timeZone, template, suspend, next, queued, lastRun, error }) {
  return [
    h("a.name", { href: routeUrl("runs", "", { search: `${name}-`, template }), "data-stop": true }, name),
    [h("code", {}, cron), h("p.quiet", {}, timeZone)],
    h("a", { href: routeUrl("templates", template) }, template),
    next.length
      ? [h("strong", {}, relativeTime(next[0])), next.map((time) => h("p.quiet", {}, dateTime(time)))]
      : h("span.toned.Paused", {}, suspend ? "Suspended" : "Never"),
    [
      lastRun ? h("a", { href: routeUrl("runs", lastRun) }, lastRun) : h("span.quiet", {}, "None yet"),
      queued > 0 && h("p.toned.Stalled", {}, `${plural(queued, "time")} waiting for a turn`),
      error && h("p.toned.Failed", {}, error),
    ],
  ];
}

export function schedulesView() {
  return [
    h("div.title", {}, h("h1", {}, "Schedules")),
    loaded(watch(["schedules"]), ({ schedules }) =>
      schedules.length
        ? table(["Name", "Cron", "Template", "Next times", "Last run"], schedules.map(row))
        : empty("No schedules", "Apply a WorkflowSchedule to start a template on a cron line."),
    ),
  ];
}
