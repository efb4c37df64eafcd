// Dialogs and forms.

import { h } from "./dom.js";
import { refresh } from "./live.js";
import { button } from "./parts.js";

/**
 * Handles a form's submission with `act`, one at a time, and passes any error's message to `failed`.
 * @param {(fields: FormData) => Promise<unknown>} act @param {(error: string) => void} failed
 */
export function submitHandler(act, failed) {
  return async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (busy.has(form)) return;
    busy.add(form);
    await act(new FormData(form)).catch((error) => failed(error.message));
    busy.delete(form);
  };
}

/** @type {WeakSet<HTMLFormElement>} */
const busy = new WeakSet();

/**
 * Opens a dialog. A dialog with an `action` stays open until the action has succeeded.
 * @param {string} title @param {Child} content
 * @param {{label: string, isDestructive?: boolean, act: (fields: FormData) => Promise<unknown>}} [action]
 */
export function openDialog(title, content, action) {
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog", { "aria-label": title, onclose: () => dialog.remove() })
  );
  const problem = h("p.notice.Failed", { role: "alert", hidden: true });
  const onsubmit = submitHandler(
    async (fields) => {
      await action?.act(fields);
      dialog.close();
      refresh();
    },
    (error) => Object.assign(problem, { hidden: false, textContent: error }),
  );
  const confirm = action && h("button", { class: action.isDestructive ? "destructive" : "primary" }, action.label);
  const buttons = h(
    "div.buttons",
    {},
    button(action ? "Back" : "Close", () => dialog.close()),
    confirm,
  );
  dialog.append(h("form", { onsubmit }, h("h2", {}, title), content, problem, buttons));
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {string} label @param {Child} control @param {Child} [hint] */
export function field(label, control, hint) {
  return h("div.field", {}, h("label", {}, h("span", {}, label), control), hint && h("small", {}, hint));
}

/** Checks JSON, and returns it as typed so that numbers stay exact. @param {string} what @param {string} text */
export function checkedJson(what, text) {
  try {
    JSON.parse(text.trim() || "null");
  } catch (error) {
    throw new Error(`${what} is not JSON: ${error instanceof Error ? error.message : error}`, { cause: error });
  }
  return text.trim() || "null";
}
