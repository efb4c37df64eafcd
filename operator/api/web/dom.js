// Builds elements, and updates those on the page. No text is ever parsed as markup.

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit"]);

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {string[]} classes @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, classes, attributes, children) {
  const { class: more, ...rest } = attributes;
  for (const [name, value] of Object.entries({ class: [...classes, more || ""].join(" ").trim() || false, ...rest })) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (value !== undefined && value !== false) set(element, name, value === true ? "" : String(value));
  }
  append(element, children);
  return element;
}

/** The page's policy forbids the `style` attribute, but not the property. */
function set(/** @type {HTMLElement | SVGElement} */ element, /** @type {string} */ name, /** @type {string} */ value) {
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}

/** @param {ParentNode} parent @param {Child} child */
function append(parent, child) {
  if (Array.isArray(child)) child.forEach((each) => append(parent, each));
  else if (child instanceof Node) parent.append(child);
  else if (child || child === 0) parent.append(String(child));
}

/**
 * An HTML element, named as in `a.button.primary`.
 * @param {string} name @param {Attributes} attributes @param {Child[]} children
 */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

/** An SVG element. @param {string} name @param {Attributes} attributes @param {Child[]} children */
export function svg(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/**
 * Makes `shown` like `wanted` by changing only what differs, so that focus, scrolling, selections and what has been
 * typed all outlast a refresh. An element with a `data-key` is never reused for another key.
 * @param {Node} shown @param {Node} wanted
 */
export function patch(shown, wanted) {
  const children = [...wanted.childNodes];
  const keys = new Set(children.map(keyOf));
  // Elements that stay are never moved, because a moved element loses the focus.
  [...shown.childNodes].filter((old) => keyOf(old) && !keys.has(keyOf(old))).forEach((old) => old.remove());
  children.forEach((child, index) => {
    const old = shown.childNodes[index];
    if (!old || (keyOf(child) && keyOf(child) !== keyOf(old))) shown.insertBefore(child, old ?? null);
    else if (old.nodeName !== child.nodeName || keyOf(old) !== keyOf(child)) old.replaceWith(child);
    else if (old instanceof Element) update(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (child));
    else if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
  });
  while (shown.childNodes.length > children.length) shown.lastChild?.remove();
}

const keyOf = (/** @type {Node} */ node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/** @param {HTMLElement} shown @param {HTMLElement} wanted */
function update(shown, wanted) {
  if (shown instanceof HTMLInputElement && shown !== document.activeElement) {
    const value = wanted.getAttribute("value");
    if (value !== shown.getAttribute("value")) shown.value = value ?? "";
  }
  for (const name of shown.getAttributeNames()) {
    // The `open` attribute is kept, because the user sets it on a `details`.
    if (!wanted.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) set(shown, name, value);
  }
  for (const name of HANDLERS) Object.assign(shown, { [name]: wanted[name] });
  patch(shown, wanted);
}
