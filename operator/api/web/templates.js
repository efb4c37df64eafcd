// Templates, and starting one.

import { post } from "./api.js";
import { field, submitHandler } from "./dialog.js";
import { h } from "./dom.js";
import { asFields, asJson } from "./form.js";
import { json } from "./format.js";
import { graph } from "./graph.js";
import { redraw, watch } from "./live.js";
import { currentRoute, routeUrl, urlWith } from "./location.js";
import { empty, loaded, table } from "./parts.js";

/** @typedef {{name: string, inputSchema?: Schema, steps: Outline[], startError?: string}} Template */

export function templatesView() {
  const row = (/** @type {{name: string, steps: number}} */ { name, steps }) => [
    h("a.name", { href: routeUrl("templates", name), "data-stop": true }, name),
    steps,
    h("a", { href: routeUrl("runs", "", { template: name }) }, "Its runs"),
  ];
  return [
    h("div.title", {}, h("h1", {}, "Templates")),
    loaded(watch(["templates"]), ({ templates }) =>
      templates.length
        ? table(["Name", "Steps", "Runs"], templates.map(row))
        : empty("No templates", "Apply a WorkflowTemplate to start runs from here."),
    ),
  ];
}

/** @param {string} name */
export function templateView(name) {
  // The template is not polled, so that the form does not change while the user fills it in.
  return loaded(
    watch(["templates", name], {}, () => Infinity),
    (/** @type {Template} */ template) => [
      h(
        "div.title",
        {},
        h("h1", {}, name),
        h("div.buttons", {}, h("a.button", { href: routeUrl("runs", "", { template: name }) }, "Its runs")),
      ),
      h("div.split", {}, graph(template.steps), startForm(template)),
    ],
  );
}

/** @param {Template} template */
function startForm(template) {
  const { name, inputSchema, startError } = template;
  const hasFields = Object.keys(inputSchema?.properties ?? {}).length > 0;
  const isRaw = !hasFields || currentRoute().options.input === "json";
  const { controls, read } = inputSchema && !isRaw ? asFields(inputSchema) : asJson(inputSchema);
  const onsubmit = submitHandler(
    async (fields) => {
      const run = json(fields.get("run") || null);
      const input = read(fields);
      const started = await post(["runs"], `{"template":${json(name)},"name":${run},"input":${input}}`);
      location.assign(routeUrl("runs", started.name));
    },
    (error) => {
      template.startError = error;
      redraw();
    },
  );
  const other =
    hasFields && h("a", { href: urlWith({ input: isRaw ? "" : "json" }) }, isRaw ? "Use fields" : "Write JSON");
  return h(
    "form.card.panel",
    { "aria-label": "Start a run", onsubmit },
    h("header", {}, h("h2", {}, "Start a run"), other),
    h("div.stack", { "data-key": String(isRaw) }, controls),
    field("Run name", h("input", { name: "run", autocomplete: "off" }), "Without one, a name is generated."),
    h("p.notice.Failed", { role: "alert", hidden: !startError }, startError),
    h("button.primary", {}, "Start"),
  );
}
