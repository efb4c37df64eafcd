// Draws the frame around every view, and chooses the view from the URL.

import { h, svg } from "./dom.js";
import { help, onKey } from "./keys.js";
import { show } from "./live.js";
import { currentRoute, routeUrl } from "./location.js";
import { empty } from "./parts.js";
import { queuesView } from "./queues.js";
import { runView } from "./run.js";
import { runsView } from "./runs.js";
import { schedulesView } from "./schedules.js";
import { templatesView, templateView } from "./templates.js";

/** @type {{title: string, all: () => Child, one?: (name: string) => Child}[]} */
const SECTIONS = [
  { title: "Runs", all: runsView, one: runView },
  { title: "Queues", all: queuesView, one: queuesView },
  { title: "Templates", all: templatesView, one: templateView },
  { title: "Schedules", all: schedulesView },
];

const { dataset } = document.documentElement;

function switchTheme() {
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
}

function bar() {
  const { namespace, section } = currentRoute();
  const link = (/** @type {{title: string}} */ { title }) =>
    h("a", { href: routeUrl(title.toLowerCase()), "aria-current": title.toLowerCase() === section && "page" }, title);
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    location.assign(routeUrl(section, "", {}, target.value.trim() || "default"));
  const moon = svg(
    "svg",
    { viewBox: "0 0 16 16" },
    svg("path", { d: "M13.5 9.7A6 6 0 0 1 6.3 2.5a6 6 0 1 0 7.2 7.2z" }),
  );
  return h(
    "header.bar",
    {},
    h("a.brand", { href: routeUrl("runs") }, h("img", { src: "web/icon.svg", alt: "" }), "Pawl"),
    h("nav", { "aria-label": "Sections" }, SECTIONS.map(link)),
    h("label", {}, "Namespace", h("input", { value: namespace, spellcheck: "false", onchange })),
    h("button.icon", { "aria-label": "Switch between light and dark", onclick: switchTheme }, moon),
    h("button.icon", { "aria-label": "Keys", onclick: help }, "?"),
  );
}

function page() {
  const { namespace, section, name } = currentRoute();
  const found = SECTIONS.find(({ title }) => title.toLowerCase() === section);
  document.title = `${name || found?.title || "Not found"} · ${namespace} · Pawl`;
  const view = name && found?.one ? found.one(name) : found?.all();
  const content = view ?? empty("There is no such page", h("a", { href: routeUrl("runs") }, "See the runs"));
  return h("div", {}, bar(), h("main.stack", { "data-key": routeUrl(section, name) }, content));
}

dataset.theme = localStorage.getItem("theme") ?? "";
addEventListener("keydown", onKey);
show(document.getElementById("page") ?? document.body, page);
