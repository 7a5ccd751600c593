// What the browser remembers from one visit to the next, if it is allowed to.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`fight.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`fight.${name}`, value);
  } catch {
    // The choice still holds for this visit.
  }
}
