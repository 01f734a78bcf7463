// A person's crossword turn: the private list, the clock, submitting, and the reveal.

import { clock } from "./clock.js";
import { moveText } from "./crossword_board.js";
import { Placing } from "./crossword_placing.js";
import { button, el, enable, fill, focus } from "./dom.js";
import { ARROWS, onKeys, rove } from "./keys.js";
import { word } from "./pieces.js";
import { revealPanel } from "./reveal.js";
import { counted } from "./wording.js";

export function crosswordInput(session, table) {
  const { board } = table;
  const limit = board.rules.words_per_turn;
  const placing = new Placing(session, table, describe);
  const act = (task) => () => session.act(task);
  let openTurn = null;

  function describe() {
    const { move, refusal } = placing.preview;
    table.say(
      move
        ? [word(move.word), ` scores ${move.points}.`]
        : (refusal ?? "Choose a square, then type or tap tiles. Tap it again to turn."),
    );
    enable(undoButton, placing.pending.length > 0);
    enable(listButton, Boolean(move));
    fill(submitButton, session.state.listed.length || move ? "Submit" : "Pass");
  }

  async function list() {
    const { move, refusal } = placing.preview;
    if (refusal) table.say(refusal, true);
    if (!move) return;
    await session.send("move", { move: move.move });
    await placing.clear();
    table.say([word(move.word), limit === 1 ? " is your move. Submit it, or find a better one." : " is on your list."]);
  }

  /** A legal word that is still on the board counts too, if the list has room for it. */
  async function listPending() {
    const [{ move }, { listed }] = [placing.preview, session.state];
    const repeats = listed.some((other) => other.word.toUpperCase() === move?.word.toUpperCase());
    if (move && (limit === 1 ? move.points >= (listed[0]?.points ?? 0) : listed.length !== limit && !repeats))
      await list();
  }

  async function submit() {
    await listPending();
    await session.send("submit");
  }

  async function hint() {
    const move = await session.ask("hint");
    if (!move.word)
      return table.say(`${session.adviser} would ${session.state.listed.length ? "add nothing more" : "pass"}.`);
    await placing.lay(move);
    table.say([`${session.adviser} would play `, word(move.word), ` for ${move.points}.`]);
  }

  const nextTurn = () => session.run(() => session.state.status === "reveal" && session.send("advance"));

  function listPanel() {
    const { listed } = session.state;
    const remove = (move) =>
      button(
        ".quiet.small",
        "×",
        act(() => session.send("withdraw", { move: move.move })),
        { "aria-label": `Remove ${move.word.toUpperCase()}` },
      );
    fill(count, limit === 1 ? "" : limit ? `${listed.length} of ${limit}` : counted(listed.length, "word"));
    fill(
      words,
      listed.map((move) => el("li", el("span", moveText(move)), el("span.number", move.points), remove(move))),
    );
    empty.hidden = listed.length > 0;
    if (!panel.isConnected) fill(table.side, panel);
  }

  function reveal() {
    const { frames, state } = session;
    openTurn = null;
    placing.hideCursor();
    buttons.hidden = true;
    next.hidden = state.ended;
    board.showRack(frames.at(-2).view.rack);
    fill(table.side, revealPanel(frames.at(-1), frames.at(-2), table.names));
    const waiting = state.clock ? "The clock waits while you look." : "Everyone has chosen.";
    table.say(state.timed_out ? "Time was up, so your choice went in as it stood." : waiting);
    if (!state.timed_out) focus(next); // an Enter that came too late for a word must not skip the reveal
  }

  const keys = {
    Enter: list,
    "Ctrl+Enter": submit,
    Backspace: () => placing.undo(),
    Escape: () => placing.clear(),
    "?": hint,
  };
  onKeys(session.signal, (key, event) => {
    const { ended, timed_out: late } = session.state;
    if (!session.myMove) return key === "Enter" && !ended && (late ? () => focus(next) : nextTurn);
    if (key === " ") return !event.target.matches(".slot") && act(() => placing.turn());
    if (key in ARROWS) return act(() => placing.arrow(key));
    return key === "letter"
      ? act(() => placing.type(event.key.toUpperCase(), event.shiftKey))
      : keys[key] && act(keys[key]);
  });

  const undoButton = button("", "Undo", act(keys.Backspace));
  const listButton = button(".strong", limit === 1 ? "Choose" : "Add to list", act(list));
  const submitButton = button(".primary", "Pass", act(submit));
  const buttons = el(
    "div.buttons",
    undoButton,
    button(
      "",
      "Shuffle",
      act(() => placing.shuffle()),
    ),
    button("", "Hint", act(hint)),
    listButton,
    submitButton,
  );
  const next = button(".primary.next", "Next turn", nextTurn, { hidden: true });
  // Each takes the other's place, so a double click would skip the reveal, or pass the next turn.
  for (const node of [submitButton, next])
    node.addEventListener("click", (event) => event.detail > 1 && event.stopImmediatePropagation(), { capture: true });
  const [count, words] = [el("small"), el("ol.listed")];
  const empty = el(
    "p.lead",
    limit === 1
      ? "Nothing chosen yet. Nobody sees it until the reveal."
      : "Nothing listed yet. Nobody sees it until the reveal.",
  );
  const panel = el(
    "section.panel",
    el("header", el("h2", limit === 1 ? "Your move" : "Your list"), count),
    words,
    empty,
  );
  fill(table.controls, table.prompt, buttons, next);
  board.shelf.append(clock(session, act(listPending)));

  return {
    async refresh() {
      if (!session.myMove) return reveal();
      listPanel();
      if (openTurn === session.frames.length) return describe();
      openTurn = session.frames.length;
      [buttons.hidden, next.hidden] = [false, true];
      await placing.newTurn(session.frame.view.rack);
      rove(board.cells, placing.cursor);
    },
  };
}
