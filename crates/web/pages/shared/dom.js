// Building the page. Strings become text nodes, so a stranger's name can never become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/**
 * An element that the page's HTML is known to have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {string} classes
 */
export function button(label, act, classes = "") {
  const element = make("button", classes, label);
  element.type = "button";
  element.addEventListener("click", act);
  return element;
}

/**
 * Leaves the page alone if the text is there already, so it may be called every frame.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Minutes and seconds, as in `-0:05` or `12:40`.
 * @param {number} ms
 */
export function clock(ms) {
  const seconds = Math.abs(Math.floor(ms / 1000));
  const sign = ms < 0 ? "-" : "";
  return `${sign}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
