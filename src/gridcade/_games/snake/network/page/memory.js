/** What the browser remembers between visits. It may refuse to, and the page works all the same. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`gridcade.${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`gridcade.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}
