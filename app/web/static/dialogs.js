// What appears over a screen: a dialog, the letter picker and a passing message.

import { button, el, fill, focus } from "./dom.js";

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
let toastTimer;

export function toast(message) {
  const node = fill(document.getElementById("toast"), el("p", message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(node), 9000);
}

export function openDialog(title, ...content) {
  const close = button(".quiet.small", "Close", () => dialog.close());
  const dialog = el("dialog", { "aria-label": title }, el("div", el("header", el("h2", title), close), content));
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** The letter that the person picks or types, or "" if they back out. */
export function pickLetter(title, suggested = "A") {
  const keys = ALPHABET.map((letter) => el("button.tile", { onclick: () => dialog.close(letter) }, letter));
  const dialog = openDialog(title, el("div.letters", keys));
  focus(keys[ALPHABET.indexOf(suggested)]);
  dialog.onkeydown = (event) => {
    if (!ALPHABET.includes(event.key.toUpperCase()) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.close(event.key.toUpperCase());
  };
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}
