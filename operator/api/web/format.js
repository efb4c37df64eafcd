// Formats times, numbers and JSON.

const UNITS = /** @type {const} */ ([
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
  ["s", 1],
]);
const NUMBER = new Intl.NumberFormat("en");
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });
const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const MAX_INDENT = 20;

export const count = (/** @type {number} */ number) => NUMBER.format(number);
export const dateTime = (/** @type {string | number} */ time) => MOMENT.format(new Date(time));
export const timeOfDay = (/** @type {string | number} */ time) => CLOCK.format(new Date(time));

/** @param {number} number @param {string} thing */
export function plural(number, thing) {
  return `${count(number)} ${thing}${number === 1 ? "" : "s"}`;
}

/** The two largest units of `millis`. @param {number} millis */
export function duration(millis) {
  if (millis < 1000) return `${Math.max(0, Math.round(millis))}ms`;
  if (millis < 10_000) return `${Math.floor(millis / 100) / 10}s`;
  const seconds = millis / 1000;
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  const parts = UNITS.slice(first, first + 2).map(([unit, size], index) => {
    const amount = Math.floor((index ? seconds % UNITS[first][1] : seconds) / size);
    return amount ? amount + unit : "";
  });
  return parts.join(" ").trim();
}

/** How long something took, or has taken so far. @param {{startedAt?: string, endedAt?: string}} times */
export function elapsed({ startedAt, endedAt }) {
  return startedAt ? duration((endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt)) : "";
}

/** @param {string} time */
export function relative(time) {
  const ahead = Math.trunc((Date.parse(time) - Date.now()) / 1000) * 1000;
  if (ahead === 0) return "just now";
  return ahead > 0 ? `in ${duration(ahead)}` : `${duration(-ahead)} ago`;
}

/** @param {string} text @param {number} max */
export function clipped(text, max) {
  return text.length > max ? `${text.slice(0, max)}…` : text;
}

/** Indents JSON. The text is not parsed, so it may be truncated, and numbers stay exact. @param {string} text */
export function indented(text) {
  let depth = 0;
  const line = () => `\n${"  ".repeat(Math.min(Math.max(depth, 0), MAX_INDENT))}`;
  return text.replace(/"(?:[^"\\]|\\.)*"?|\[\s*\]|\{\s*\}|[[\]{},:]|\s+/g, (token) => {
    if (token === "[" || token === "{") depth += 1;
    if (token === "]" || token === "}") depth -= 1;
    if (token === "]" || token === "}") return line() + token;
    if (token === "[" || token === "{" || token === ",") return token + line();
    return token === ":" ? ": " : token.trim();
  });
}

/** @param {unknown} value */
export function json(value) {
  try {
    return JSON.stringify(value) ?? "null";
  } catch {
    return '"(nested too deeply to show)"';
  }
}
