// Polls the API. A view asks for its data each time that it is drawn, and every source that the last drawing
// asked for is polled.

import { get } from "./api.js";
import { patch } from "./dom.js";
import { currentRoute, query } from "./location.js";

/** @template T @typedef {{data?: T, error?: string}} Live */
/** @typedef {Live<any> & {poll: () => void, timer?: number, sequence: number}} Source */

const RETRY_DELAY = 2000;

/** @type {Map<string, Source>} */
let sources = new Map();
/** @type {Map<string, Source>} */
let earlier = new Map();
let draw = () => {};
let isDue = false;

/** Renders `view` into `root`, now and after each change. @param {Node} root @param {() => Node} view */
export function show(root, view) {
  draw = () => {
    earlier = sources;
    sources = new Map();
    isDue = false;
    patch(root, view());
  };
  addEventListener("hashchange", draw);
  document.addEventListener("visibilitychange", refresh);
  draw();
}

export function redraw() {
  if (!isDue) requestAnimationFrame(() => draw());
  isDue = true;
}

/** Polls everything now. */
export function refresh() {
  sources.forEach((source) => source.poll());
}

/**
 * Polls `load`, and returns its latest data and any error since then.
 * @template T
 * @param {string} name
 * @param {(last: T | undefined) => Promise<T>} load
 * @param {(data: T) => number} delay The milliseconds until the next poll, which may be infinite.
 * @returns {Live<T>}
 */
export function live(name, load, delay) {
  const key = `${currentRoute().namespace}/${name}`;
  const known = sources.get(key) ?? earlier.get(key);
  /** @type {Source} */
  const source = known ?? { poll, sequence: 0 };
  sources.set(key, source);
  if (!known) poll();
  return source;

  async function poll() {
    clearTimeout(source.timer);
    if (sources.get(key) !== source || document.hidden) return;
    const sequence = ++source.sequence;
    const result = await load(source.data).then(
      (data) => ({ data, error: undefined }),
      (error) => ({ error: error.message }),
    );
    if (sequence !== source.sequence) return;
    Object.assign(source, result);
    const wait = source.error ? RETRY_DELAY : delay(source.data);
    if (wait < Infinity) source.timer = setTimeout(poll, wait);
    redraw();
  }
}

/**
 * Polls a GET request.
 * @param {string[]} path @param {import("./location.js").Options} options @param {(data: any) => number} delay
 * @returns {Live<any>}
 */
export function watch(path, options = {}, delay = () => 2000) {
  return live(path.join("/") + query(options), () => get(path, options), delay);
}
