// Calls to the API, in the current namespace.

import { currentRoute, query } from "./location.js";

/** Preserves the text of a number that JavaScript would round. */
function exact(/** @type {string} */ _key, /** @type {unknown} */ value, { source = "" } = {}) {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER
    ? (JSON.rawJSON?.(source) ?? value)
    : value;
}

/** @param {string[]} path @param {string} search @param {RequestInit} request */
async function call(path, search, request) {
  const url = ["v1", "namespaces", currentRoute().namespace, ...path].map(encodeURIComponent).join("/") + search;
  const response = await fetch(url, request).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const text = await response.text();
  // A reviver is slow, and recurses as deep as the payload goes.
  if (response.ok) return JSON.parse(text, /\d{16}[,\]}\s]/.test(text) ? exact : undefined);
  const isApiError = response.headers.get("content-type") === "application/json";
  throw new Error(isApiError ? JSON.parse(text).message : `the server answered ${response.status}`);
}

/** @param {string[]} path @param {import("./location.js").Options} options @returns {Promise<any>} */
export function get(path, options = {}) {
  return call(path, query(options), { cache: "no-store", signal: AbortSignal.timeout(30_000) });
}

/** @param {string[]} path @param {string} [body] JSON text. @returns {Promise<{name: string}>} */
export function post(path, body, headers = {}) {
  return call(path, "", { method: "POST", body, headers: { "content-type": "application/json", ...headers } });
}
