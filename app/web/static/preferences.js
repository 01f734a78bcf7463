// What the browser remembers for the person: their name, and their last choices. It works on without storage.

import { el } from "./dom.js";
import { DEFAULT_NAME } from "./wording.js";

export function recall(key, otherwise, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`wordzoo.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(`wordzoo.${key}`, JSON.stringify(value));
  } catch {
    // The choice then lasts as long as its screen.
  }
}

export const ownName = () => String(recall("name", "")).trim() || DEFAULT_NAME;

/** The leaderboard takes names that differ only in case for one person. */
export const sameName = (one, other) => one.toLowerCase() === other.toLowerCase();

export function nameField(longest, onchange = () => {}) {
  const input = el("input", { type: "text", maxlength: longest, placeholder: DEFAULT_NAME, value: recall("name", "") });
  input.oninput = () => {
    remember("name", input.value);
    onchange();
  };
  input.onkeydown = (event) => event.key === "Enter" && input.closest(".form").querySelector(".primary").click();
  return { node: el("label.field", el("span", "Your name"), input), name: () => input.value.trim() || DEFAULT_NAME };
}
