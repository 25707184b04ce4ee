/** The page's words, in the language that the guest chose or else the browser's. */

import { remember } from "./memory.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", pl: "Polski", ru: "Русский", zh: "中文" };

/** @type {Record<string, Record<string, string>>} */
const catalogs = JSON.parse(document.getElementById("words")?.textContent ?? "");
let language = document.documentElement.lang; // The loader has chosen it.

export function currentLanguage() {
  return language;
}

/** @param {string} code */
export function chooseLanguage(code) {
  language = code;
  remember("language", code);
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} fields
 */
export function tr(key, fields = {}) {
  return catalogs[language][key].replace(/\{(\w+)\}/g, (_, name) => {
    const value = fields[name];
    return typeof value === "number" ? value.toLocaleString(language) : value;
  });
}

/**
 * For a word from the host, such as a map's title, which may be one that the page does not know.
 * @param {string} group
 * @param {string} word
 * @param {string} otherwise
 * @param {Record<string, string | number>} fields
 */
export function trWord(group, word, otherwise = word, fields = {}) {
  const key = `${group}.${word}`;
  return key in catalogs[language] ? tr(key, fields) : otherwise;
}
