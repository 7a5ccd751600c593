// The menu's settings, which the browser remembers.

import { byId } from "../shared/dom.js";

/** @param {string} id */
function remembered(id) {
  const [input, key] = [byId(id, HTMLInputElement), `fragmime.${id}`];
  const isSwitch = input.type === "checkbox";
  const read = () => (isSwitch ? Number(input.checked) : input.valueAsNumber);
  const show = () => input.parentElement?.querySelector("output")?.replaceChildren(input.value);
  try {
    const stored = localStorage.getItem(key);
    if (stored !== null && isSwitch) input.checked = stored === "1";
    else if (stored !== null) input.value = stored;
    input.addEventListener("change", () => localStorage.setItem(key, String(read())));
  } catch {
    // A browser may forbid storage; the settings then last as long as the page.
  }
  input.addEventListener("input", show);
  show();
  return read;
}

export const settings = {
  sensitivity: remembered("sensitivity"),
  fov: remembered("fov"),
  volume: remembered("volume"),
  invert: remembered("invert"),
};
