// The switches for what is shown beside the game itself.

import { byId } from "../shared/dom.js";
import { isForOthers } from "./keyboard.js";
import { recall, remember } from "./preferences.js";

/**
 * @param {string} id Of its button.
 * @param {string} code Of its key.
 * @param {boolean} isUsuallyOn
 * @param {(isOn: boolean) => void} apply
 */
export function addToggle(id, code, isUsuallyOn, apply) {
  const element = byId(id, HTMLButtonElement);
  let isOn = (recall(id) ?? String(isUsuallyOn)) === "true";
  const show = () => {
    element.ariaPressed = String(isOn);
    apply(isOn);
  };
  const flip = () => {
    isOn = !isOn;
    remember(id, String(isOn));
    show();
  };
  element.addEventListener("click", flip);
  // With the focus on it, Enter would press it again instead of starting a round.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.code === code && !event.repeat && !isForOthers(event)) flip();
  });
  show();
}
