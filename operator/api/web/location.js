// Routing. The whole route is in the URL, as `#/NAMESPACE/SECTION/NAME?OPTIONS`, so any view can be linked to.

/** @typedef {Record<string, string | number | undefined>} Options */

export function currentRoute() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split(/\?(.*)/s);
  const [namespace, section, name] = path.split("/").map(decoded);
  /** @type {Record<string, string | undefined>} */
  const options = Object.fromEntries(new URLSearchParams(query));
  return { namespace: namespace || "default", section: section || "runs", name: name ?? "", options };
}

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The options that have a value, as the end of a URL. @param {Options} options */
export function query(options) {
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== "");
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

/** @param {string} section @param {Options} options */
export function routeUrl(section, name = "", options = {}, namespace = currentRoute().namespace) {
  return `#/${[namespace, section, name].filter(Boolean).map(encodeURIComponent).join("/")}${query(options)}`;
}

/** Returns the current URL with some options changed. @param {Options} changes */
export function urlWith(changes) {
  const { section, name, options } = currentRoute();
  return routeUrl(section, name, { ...options, ...changes });
}

/** Changes options, with no new entry for the Back button. @param {Options} changes */
export function setOptions(changes) {
  location.replace(urlWith(changes));
}
