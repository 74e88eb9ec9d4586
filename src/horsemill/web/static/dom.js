/** Building elements. Strings always become text nodes, so nothing from a record can turn into markup. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children, leaving out the empty ones.
 * @template {Element} E
 * @param {E} element @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {() => void} action @param {Attributes} attributes @param {Child[]} children */
export function button(action, attributes, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * @template {Element} E
 * @param {string} id @param {new () => E} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id @param {() => void} action */
export const onClick = (id, action) => part(id).addEventListener("click", action);

/** @param {HTMLSelectElement} select @param {string[]} values */
export function addOptions(select, values) {
  select.append(...values.map((value) => html("option", { value }, capital(value.replaceAll("-", " ")))));
}

/** Selects `value` if it is on offer. @param {HTMLSelectElement} select @param {string | null} value */
export function choose(select, value) {
  if ([...select.options].some((option) => option.value === value)) select.value = value ?? "";
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/**
 * Whether a key is meant for the field that has the focus. A drop-down or a switch gets only the keys that work
 * it, so that a move can be typed while it has the focus.
 * @param {KeyboardEvent} event
 */
export function inField({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, [type=checkbox], [type=radio]")) return !/^\S$/.test(key);
  return target.matches("input, textarea");
}

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Slides an element to where it stands, from `dx`, `dy` away.
 * @param {Element} element @param {number} dx @param {number} dy
 */
export function glide(element, dx, dy, duration = 180) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate({ translate: [`${dx}px ${dy}px`, "0 0"] }, { duration, easing: "ease-out" });
}
