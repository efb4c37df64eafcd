// The buttons and dialogs that control a run.

import { post } from "./api.js";
import { checkedJson, field, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { button } from "./parts.js";

const CONSEQUENCES = {
  Pause: "It starts nothing new. Attempts that are running finish, and timers run on.",
  Resume: "It goes on from where it was paused.",
  Retry: "It goes on from what failed, and redoes what was undone. Other finished steps keep their results.",
  Cancel: "Its running steps are stopped, what succeeded is undone, and its finally runs.",
  Terminate: "It stops at once. Nothing is undone, and its finally does not run.",
};

/** @param {Run} run @param {keyof typeof CONSEQUENCES} verb */
export function confirmAction(run, verb) {
  const act = () => post(["runs", run.name, verb.toLowerCase()]);
  const isDestructive = verb === "Cancel" || verb === "Terminate";
  openDialog(`${verb} ${run.name}?`, h("p", {}, CONSEQUENCES[verb]), { label: `${verb} the run`, isDestructive, act });
}

/** @param {Run} run @param {Outline[]} steps */
export function signal(run, steps, name = "") {
  const known = new Set(steps.flatMap((step) => (step.kind === "Signal" && step.subject) || []));
  // The idempotency key makes it safe to press the button again if the response is lost.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const content = [
    field("Signal", h("input", { name: "name", value: name, list: "signals", required: true, autocomplete: "off" })),
    h(
      "datalist",
      { id: "signals" },
      [...known].map((value) => h("option", { value })),
    ),
    field("Payload", h("textarea", { name: "payload", rows: 5, placeholder: "null", autofocus: !!name }), "JSON."),
  ];
  const act = async (/** @type {FormData} */ fields) => {
    const payload = checkedJson("The payload", String(fields.get("payload")));
    await post(["runs", run.name, "signals", String(fields.get("name"))], payload, { "idempotency-key": key });
  };
  openDialog(`Signal ${run.name}`, content, { label: "Send", act });
}

/**
 * The steps that have begun, and are not inside a loop, a Parallel, a Race, a `finally` or a compensated group.
 * @param {Step[]} steps
 */
export function rollbackTargets(steps) {
  /** @type {Set<string | undefined>} */
  const closed = new Set();
  return steps.filter((step) => {
    const isInside = step.inLoop || step.part === "Finally" || closed.has(step.parent);
    if (isInside || step.compensated || step.kind === "Parallel" || step.kind === "Race") closed.add(step.name);
    return !isInside && step.startedAt;
  });
}

/** @param {Run} run @param {Step[]} steps @param {string} [chosen] */
export function rollback(run, steps, chosen) {
  const names = rollbackTargets(steps).map((step) => step.name);
  const options = names.map((name) => h("option", { selected: name === (chosen ?? names.at(-1)) }, name));
  const content = [
    h("p", {}, "What came from this step on is undone, and the run goes on from there with new idempotency keys."),
    field("Step", h("select", { name: "to" }, options)),
  ];
  const act = (/** @type {FormData} */ fields) =>
    post(["runs", run.name, "rollback"], JSON.stringify({ to: fields.get("to") }));
  openDialog(`Roll back ${run.name}?`, content, { label: "Roll back", isDestructive: true, act });
}

/** Returns a button for each action that `run` allows now. @param {Run} run @param {Step[]} steps */
export function actions(run, steps) {
  const verb = (/** @type {keyof typeof CONSEQUENCES} */ name) => button(name, () => confirmAction(run, name));
  return h(
    "div.buttons",
    { role: "group", "aria-label": "Actions" },
    !run.endedAt && [button("Signal", () => signal(run, steps)), verb(run.paused ? "Resume" : "Pause")],
    run.endedAt && run.phase !== "Succeeded" && verb("Retry"),
    Object.assign(
      button("Roll back", () => rollback(run, steps)),
      { disabled: !rollbackTargets(steps).length },
    ),
    !run.endedAt && [verb("Cancel"), verb("Terminate")],
  );
}
