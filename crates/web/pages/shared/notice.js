// Telling the user plainly that something is wrong.

import { button, make } from "./dom.js";

/**
 * Covers the page. Only the first of several failures is shown, as the rest follow from it.
 * @param {string} title
 * @param {string} advice
 */
export function fail(title, advice) {
  if (document.getElementById("failure")) return;
  document.exitPointerLock?.();
  const reload = button("Reload", () => location.reload(), "primary");
  const cover = make("div", "cover", make("div", "card", make("h1", "", title), make("p", "", advice), reload));
  cover.id = "failure";
  cover.role = "alert";
  document.body.append(cover);
}

/**
 * A strip at the top of a page that still works. It replaces the one before.
 * @param {string} text
 */
export function warn(text) {
  document.getElementById("warning")?.remove();
  const strip = make("div", "", make("span", "", text));
  strip.append(button("Dismiss", () => strip.remove()));
  strip.id = "warning";
  strip.role = "alert";
  return document.body.appendChild(strip);
}
