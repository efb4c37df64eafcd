// Shows and follows the logs of activities.

import { get } from "./api.js";
import { h } from "./dom.js";
import { live, refresh } from "./live.js";
import { button, loaded } from "./parts.js";

/** Reading stops at this limit until the user asks for more. One attempt's logs always fit. */
const LIMIT = { chunks: 2000, characters: 1.1 * 2 ** 20 };
// oxlint-disable-next-line no-control-regex -- These are a terminal's codes for colours.
const COLOURS = /\u001b\[[\d;]*m/g;

/** @typedef {{chunks: Chunk[], next: number, ended: boolean, isBehind: boolean}} Logs */

/** @param {Logs} logs */
const isFull = ({ chunks }) =>
  chunks.length >= LIMIT.chunks || chunks.reduce((sum, { text }) => sum + text.length, 0) >= LIMIT.characters;

/** The logs of a run, or of one attempt in it. @param {Run} run @param {string} [attempt] */
export function logs(run, attempt) {
  /** @param {Logs} [last] @returns {Promise<Logs>} */
  const load = async (last) => {
    if (last && isFull(last)) return last;
    const page = await get(["runs", run.name, "logs"], { attempt, after: last?.next });
    return { ...page, chunks: [...(last?.chunks ?? []), ...page.chunks], isBehind: page.chunks.length > 0 };
  };
  const pollDelay = (/** @type {Logs} */ read) =>
    isFull(read) ? Infinity : read.isBehind ? 0 : read.ended ? 5000 : 1000;
  return loaded(live(`logs/${run.id}/${attempt}`, load, pollDelay), (read) => {
    if (!read.chunks.length) return h("p.quiet", {}, "Nothing has been printed.");
    const lines = read.chunks.map(({ step, attempt: number, text }) => {
      const plain = text.replace(COLOURS, "");
      return attempt ? plain : [h("b", {}, number > 1 ? `${step} #${number}` : step), h("span", {}, plain)];
    });
    const readMore = () => {
      read.chunks = [];
      refresh();
    };
    return [
      h("div.logs", { tabindex: 0, role: "log" }, h("pre", { class: !attempt && "labelled" }, lines)),
      isFull(read) && button("Later logs", readMore),
    ];
  });
}
