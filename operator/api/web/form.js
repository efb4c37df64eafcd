// The fields for a template's input, made from its `inputSchema`. The server validates the values.

import { checkedJson, field } from "./dialog.js";
import { h } from "./dom.js";
import { json } from "./format.js";

/** @typedef {{controls: Child, read: (fields: FormData) => string}} Form `read` gives JSON text. */

/** @param {Schema} [schema] @returns {Form} */
export function asJson(schema) {
  const placeholder = json(schema?.default);
  return {
    controls: field("Input", h("textarea", { name: "input", rows: 8, placeholder }), schema?.description ?? "JSON."),
    read: (fields) => checkedJson("The input", String(fields.get("input"))),
  };
}

/**
 * A field for each property, the required ones first. An empty field is omitted, so its default applies.
 * @param {Schema} schema @returns {Form}
 */
export function asFields({ properties = {}, required = [] }) {
  const all = Object.entries(properties).map(([name, schema], index) => ({ name, schema, id: `field-${index}` }));
  all.sort((a, b) => Number(required.includes(b.name)) - Number(required.includes(a.name)));
  return {
    controls: all.map(({ name, schema, id }) => {
      const isNeeded = required.includes(name) && schema.default === undefined;
      return field(
        isNeeded ? `${name} *` : name,
        control(schema, { name: id, required: isNeeded }),
        schema.description,
      );
    }),
    read(fields) {
      const given = all.flatMap(({ name, schema, id }) => {
        const text = String(fields.get(id));
        const isText = schema.type === "string" && !schema.enum;
        return text ? `${json(name)}:${isText ? json(text) : checkedJson(name, text)}` : [];
      });
      return `{${given.join(",")}}`;
    },
  };
}

/** @param {Schema} schema @param {import("./dom.js").Attributes} attributes */
function control(schema, attributes) {
  const shown = (/** @type {unknown} */ value) => (typeof value === "string" ? value : json(value));
  const hasDefault = schema.default !== undefined;
  const placeholder = hasDefault && shown(schema.default);
  const choices = schema.enum ?? (schema.type === "boolean" ? [true, false] : undefined);
  if (choices) {
    const options = choices.map((choice) => h("option", { value: json(choice) }, shown(choice)));
    return h("select", attributes, h("option", { value: "" }, hasDefault && `${placeholder} (default)`), options);
  }
  if (schema.type === "string") return h("input", { ...attributes, placeholder });
  if (schema.type === "integer" || schema.type === "number") {
    const step = schema.type === "integer" ? 1 : "any";
    return h("input", { ...attributes, placeholder, type: "number", step, min: schema.minimum, max: schema.maximum });
  }
  return h("textarea", { ...attributes, rows: 2, placeholder: hasDefault ? json(schema.default) : "JSON" });
}
