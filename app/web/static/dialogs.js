// What appears over a screen: a dialog, the letter picker, a passing message and a lasting one.

import { button, el, fill, focus } from "./dom.js";
import { alphabet, typedLetters } from "./letters.js";

let toastTimer;

export function toast(message) {
  const node = fill(document.getElementById("toast"), el("p", message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(node), 9000);
}

/** A message that stays until it is removed. `show` resolves when its button is pressed. */
export function banner(signal) {
  const node = el("div.banner", { role: "alert" });
  const remove = () => node.remove();
  document.body.append(node);
  signal.addEventListener("abort", remove);
  const show = (message, label) => new Promise((press) => fill(node, el("p", message), button(".small", label, press)));
  return { show, remove };
}

export const closeDialog = () => document.querySelector("dialog")?.close();

export function openDialog(title, ...content) {
  const close = button(".quiet.small", "Close", () => dialog.close());
  const dialog = el("dialog", { "aria-label": title }, el("div", el("header", el("h2", title), close), content));
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Resolves to whether the person chose to `go` on. The keyboard starts on the answer that changes nothing. */
export function askToConfirm(title, content, stay, go, look = ".primary") {
  const answers = [button("", stay, () => dialog.close()), button(look, go, () => dialog.close("go"))];
  const dialog = openDialog(title, content, el("div.buttons.answers", answers));
  focus(answers[0]);
  return answerOf(dialog).then(Boolean);
}

export const answerOf = (dialog) =>
  new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));

/** The letter that the person picks or types, or "" if they back out or `closeDialog` is called. */
export function pickLetter(title, suggested = alphabet[0]) {
  const keys = alphabet.map((letter) => el("button.tile.once", { onclick: () => dialog.close(letter) }, letter));
  const dialog = openDialog(title, el("div.letters", keys));
  focus(keys[alphabet.indexOf(suggested)]);
  dialog.onkeydown = (event) => {
    const letter = typedLetters(event).join("");
    if (!alphabet.includes(letter)) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.close(letter);
  };
  return answerOf(dialog);
}
