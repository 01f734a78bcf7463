// A person's private list of words, and the question when a new word would cost one of them.

import { moveText } from "./crossword_shared_rack.js";
import { answerOf, openDialog } from "./dialogs.js";
import { button, el, fill, focus } from "./dom.js";
import { word } from "./pieces.js";
import { counted } from "./wording.js";

export const LEAVE_OUT = Symbol("leave the new word out");

export const scored = (move) => [word(move.word), ` for ${move.points}`];
export const sameWord = (one, other) => one.word.toUpperCase() === other.word.toUpperCase();

export function listPanel(limit, remove) {
  const [count, words] = [el("small"), el("ol.listed")];
  const empty = el("p.lead", `Nothing ${limit === 1 ? "chosen" : "listed"} yet. Nobody sees it until the reveal.`);
  const header = el("header", el("h2", limit === 1 ? "Your move" : "Your list"), count);
  const entry = (move) =>
    el(
      "li",
      el("span", moveText(move)),
      el("span.number", move.points),
      button(".quiet.small", "×", () => remove(move), { "aria-label": `Remove ${move.word.toUpperCase()}` }),
    );

  function show(listed) {
    const grew = listed.length > words.children.length;
    fill(count, limit === 1 ? "" : limit ? `${listed.length} of ${limit}` : counted(listed.length, "word"));
    fill(words, listed.map(entry));
    empty.hidden = listed.length > 0;
    if (grew) words.scrollTo(words.scrollWidth, words.scrollHeight); // on a phone only its end is in view
  }

  return { node: el("section.panel.own-list", header, words, empty), show };
}

/** Resolves to the listed move that `move` is to replace, to `LEAVE_OUT`, or to null if the person backs out. */
export function askWhatGoes({ move, rival }, listed, limit) {
  const full = limit > 1 && !sameWord(move, rival);
  let answer = null;
  const choose = (value) => () => {
    answer = value;
    dialog.close();
  };
  const choice = (verb, shown, value) => button("", el("span", verb, scored(shown)), choose(value));
  const drop = (old) =>
    button(".small", el("span", word(old.word), ` ${old.points}`), choose(old), {
      "aria-label": `Drop ${old.word.toUpperCase()} for ${old.points}`,
    });
  const lowestFirst = listed.toSorted((one, other) => one.points - other.points);
  const swaps = full ? lowestFirst.map(drop) : [choice("Switch to ", move, rival)];
  const keep = full ? choice("Leave out ", move, LEAVE_OUT) : choice("Keep ", rival, LEAVE_OUT);
  const dialog = openDialog(
    full ? "Your list is full" : limit === 1 ? "Your move scores more" : "That word is on your list",
    el("p.lead", full ? ["Which word makes room for ", scored(move), "?"] : ["You have ", scored(rival), "."]),
    full && el("div.buttons.answers", swaps),
    el("div.buttons.answers", keep, !full && swaps),
  );
  focus(move.points > rival.points ? swaps[0] : keep);
  return answerOf(dialog).then(() => answer);
}

/** Say what went in at a time-out, given the list and the legal word on the board as the page last saw them. */
export function timeOutNote(played, listed, onBoard) {
  if (!played.length) return "Time was up and you had no word, so you passed.";
  const notIn = (moves) => (move) => !moves.some((other) => other.move === move.move);
  const [added, dropped] = [listed && played.find(notIn(listed)), listed?.find(notIn(played))];
  const all = played.length > 1 ? `your ${played.length} words` : scored(played[0]);
  if (dropped && added)
    return ["Time was up. ", scored(added), " went in from the board, in place of ", scored(dropped), "."];
  if (added)
    return ["Time was up. ", scored(added), " went in from the board", listed.length ? ", with your list." : "."];
  const leftOut = onBoard && notIn(played)(onBoard) && [", but not ", scored(onBoard), " from the board"];
  return ["Time was up, so ", all, " went in", leftOut, "."];
}
