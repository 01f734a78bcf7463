// A person's turn with a shared rack: listing words, the clock, submitting, and the reveal.

import { clock } from "./clock.js";
import { listenToPointer, PLACING_PROMPT, placingKey, tileButtons } from "./crossword_gestures.js";
import { askWhatGoes, LEAVE_OUT, listPanel, sameWord, scored, timeOutNote } from "./crossword_list.js";
import { Placing } from "./crossword_placing.js";
import { askToConfirm } from "./dialogs.js";
import { button, el, enable, fill, focus } from "./dom.js";
import { onKeys } from "./keys.js";
import { word } from "./pieces.js";
import { revealPanel } from "./reveal.js";

const TOO_LATE = 1000;

export function crosswordInput(session, table) {
  const { board } = table;
  const limit = board.rules.words_per_turn;
  const placing = new Placing(session, table, describe);
  const act = (task) => () => session.act(task);
  const commit = (task) => () => session.commit(task);
  const withdraw = (move) => session.send("withdraw", { move: move.move });
  const panel = listPanel(limit, (move) => session.act(() => isListed(move) && withdraw(move)));
  const isListed = (move) => session.state.listed.some((other) => other.move === move.move);
  /** The turn that is open and its list, as the page last saw them. */
  let [openTurn, listed] = [null, null];
  let [listing, revealed, showResult] = [false, null, null];

  function describe() {
    const { move, refusal } = placing.preview;
    table.say(move ? [word(move.word), ` scores ${move.points}.`, cost()] : (refusal ?? PLACING_PROMPT));
    enable(undoButton, placing.pending.length > 0);
    enable(listButton, Boolean(move));
    fill(submitButton, session.state.listed.length || move ? "Submit" : "Pass");
  }

  /** What it would take to put the word on the list. */
  function cost() {
    const { move, rival, improves } = placing.preview;
    if (!rival) return "";
    if (isListed(move)) return limit === 1 ? " It is your move." : " It is on your list.";
    if (improves) return [" It will replace ", scored(rival), "."];
    return limit === 1 || sameWord(move, rival) ? [" You already have ", scored(rival), "."] : " Your list is full.";
  }

  /** Put the word on the board on the list, asking first if that costs another. Returns false if they back out. */
  async function list() {
    const verdict = await placing.verdict();
    const { move, refusal, rival, improves } = verdict;
    if (refusal) table.say(refusal, true);
    if (!move) return true;
    const contested = rival && !improves && !isListed(move);
    const goes = contested && (await askWhatGoes(verdict, session.state.listed, limit));
    if (contested && !goes) return false;
    if (goes === LEAVE_OUT) return placing.clear().then(() => true);
    listing = true;
    try {
      if (goes && limit !== 1) await withdraw(goes);
      if (!isListed(move)) await session.send("move", { move: move.move });
    } finally {
      listing = false;
    }
    await placing.clear();
    table.say([word(move.word), limit === 1 ? " is your move. Submit it, or find a better one." : " is on your list."]);
    return true;
  }

  async function submit() {
    const { move, refusal } = await placing.verdict();
    const passes = !move && !session.state.listed.length;
    if (passes || refusal) {
      const [title, label] = passes ? ["Pass?", "Pass this turn"] : ["Submit without that word?", "Submit the rest"];
      const lead = el("p.lead", refusal ?? "You have no word, so you will score nothing.");
      if (!(await askToConfirm(title, lead, "Keep playing", label))) return;
    }
    if (await list()) await session.send("submit");
  }

  async function hint() {
    const move = await session.hint();
    const idea = move.word ? ["play ", scored(move)] : session.state.listed.length ? "add nothing more" : "pass";
    if (move.word) await placing.lay(move);
    table.say([`${session.adviser} would `, idea, ". ", move.reason]);
  }

  function nextTurn() {
    if (!session.state.ended) return session.run(() => session.state.status === "reveal" && session.send("advance"));
    next.hidden = true;
    showResult();
  }

  function reveal() {
    const { frames, state } = session;
    if (revealed?.turn === frames.length) return state.ended || table.say(revealed.note);
    const played = frames.at(-1).moves.filter((move) => move.seat === state.person && move.word);
    const justPlayed = openTurn !== null;
    const note = state.timed_out && timeOutNote(played, listed, placing.preview.move);
    [openTurn, listed] = [null, null];
    placing.endTurn();
    const last = state.ended && justPlayed; // the result waits, or it would push this reveal off a small screen
    [buttons.hidden, next.hidden] = [true, state.ended && !last];
    fill(next, last ? "See the result" : "Next turn");
    board.rack.show(frames.at(-2).view.rack);
    const shown = revealPanel(frames.at(-1), frames.at(-2), table.names);
    board.keepInView(shown, table.side);
    const waiting = last
      ? "That was the last turn."
      : state.clock
        ? "The clock waits while you look."
        : "Everyone has chosen.";
    revealed = { turn: frames.length, note: note || waiting };
    table.say(revealed.note);
    // A request that came too late is refused after this, and its refusal must not have the last word.
    if (note) session.run(() => session.state.status === "reveal" && table.say(note));
    // A key or a tap that came too late for a word must not skip the reveal.
    enable(next, !state.timed_out);
    if (state.timed_out) setTimeout(() => enable(next, true), TOO_LATE);
    else focus(next);
    if (last) return new Promise((resolve) => (showResult = resolve));
  }

  const keys = { Enter: list, "Ctrl+Enter": submit, "?": hint };
  onKeys(session.signal, (key, event, letter) => {
    if (!session.myMove)
      return key === "Enter" && !next.hidden && (session.state.timed_out ? () => focus(next) : nextTurn);
    const task = keys[key] ?? placingKey(placing, key, event, letter);
    return task && ([list, submit].includes(task) ? commit : act)(task);
  });
  listenToPointer(session, placing);

  const [undoButton, shuffleButton] = tileButtons(session, placing, board.rack);
  const listButton = button(".strong", limit === 1 ? "Choose" : "Add to list", commit(list));
  const submitButton = button(".primary", "Pass", commit(submit));
  const buttons = el("div.buttons", undoButton, shuffleButton, button("", "Hint", act(hint)), listButton, submitButton);
  const next = button(".primary.next", "Next turn", nextTurn, { hidden: true });
  fill(table.controls, table.prompt, buttons, next);
  board.shelf.append(clock(session));

  return {
    async refresh() {
      if (!session.myMove) return reveal();
      board.keepInView(panel.node, table.side);
      panel.show((listed = session.state.listed));
      if (openTurn === session.frames.length) return listing || placing.check();
      openTurn = session.frames.length;
      [buttons.hidden, next.hidden] = [false, true];
      await placing.newTurn();
    },
  };
}
