// The buttons, keys, taps and drags of a LUCKY turn, and the stop at the end of each round.

import { button, el, enable, fill, focus, set } from "./dom.js";
import { onKeys } from "./keys.js";
import { TOP } from "./lucky_draft.js";
import { allowDragging, placeInTray } from "./lucky_drag.js";
import { Turn } from "./lucky_turn.js";
import { endingOf } from "./lucky_wording.js";
import { recall, remember } from "./preferences.js";

/** The longest pause between two letters of one typed word, in milliseconds. */
const TYPING_PAUSE = 1000;

export function luckyInput(session, table) {
  const { board } = table;
  const { hand, tray } = board;
  const turn = new Turn(session, table, draw);
  let lastTyped = null;

  /** A handler for input that means something only for the cards that were on view when this was called. */
  function forThisPhase(task) {
    const { phase } = turn;
    return (...given) => session.act(() => turn.phase === phase && task(...given));
  }
  const press = (task) => () => forThisPhase(task)();
  const edit = (change) => press(() => turn.edit(change));
  /** Spelling may run ahead of the game, since it plays nothing, and a word that lost a key would be another word. */
  const spell = (change) => () => session.act(() => turn.edit(change));

  function draw() {
    const { draft, discarding, move, view } = turn;
    const offer = (node, task) => set(node, { tabindex: session.myMove ? 0 : -1, onclick: press(task) });
    board.showDraft(draft, move, edit);
    hand.slots.forEach((node, slot) =>
      offer(node, () => (discarding && turn.discarding ? turn.discard(hand.held[slot]) : turn.pick(slot))),
    );
    [...board.words.children].forEach((node, place) =>
      offer(node, () => turn.edit(() => turn.draft.toggleLaid(place))),
    );
    offer(board.top, () => turn.pick(TOP));
    table.node.dataset.phase = !session.myMove
      ? "waiting"
      : discarding
        ? "discarding"
        : view.drawn
          ? "laying"
          : "drawing";

    const { loneCard } = draft;
    const legal = Boolean(turn.verdict?.move);
    const show = (node, label, enabled, primary) =>
      enable(fill(node, label), enabled).classList.toggle("primary", primary);
    show(drawButton, "Draw", session.myMove && !view.drawn, !view.drawn && !legal);
    show(wordButton, draft.laid ? "Extend" : view.drawn ? "Lay word" : "Take pile", draft.items.length > 0, legal);
    const discardLabel = loneCard ? `Discard ${loneCard}` : discarding ? "Keep them" : "Discard…";
    show(discardButton, discardLabel, session.myMove && view.drawn, Boolean(loneCard));
    labelled = loneCard;
    enable(undoButton, draft.items.length > 0);
    enable(hintButton, session.myMove);
  }

  /** Letters that were typed just before the turn came round are the start of the word that goes on in it. */
  function type(letter, wantsWild) {
    const [at, { phase }] = [performance.now(), turn];
    const follows = lastTyped && at - lastTyped.at < TYPING_PAUSE && lastTyped;
    const typed = (lastTyped = { letter, wantsWild, at, follows, used: false });
    const unused = (key) => (key && !key.used ? [...unused(key.follows), key] : []);
    session.act(() => {
      const letters = unused(typed);
      typed.used = true;
      focus(tray);
      if (turn.discarding) return turn.phase === phase && turn.discard(letter);
      turn.edit(() => letters.forEach((key) => turn.draft.type(key.letter, key.wantsWild)));
    });
  }

  async function hint() {
    const { kind } = await turn.hint();
    focus(kind === "discard" ? discardButton : tray);
  }

  const keys = {
    Enter: press(() => (turn.draft.items.length || turn.view.drawn ? turn.playWord() : turn.drawCard())),
    Backspace: spell(() => turn.draft.undo()),
    Escape: spell(() => turn.clear()),
    ArrowLeft: spell(() => (turn.draft.addsBefore = true)),
    ArrowRight: spell(() => (turn.draft.addsBefore = false)),
    Delete: press(() => turn.discardOrAsk()),
    "-": press(() => turn.discardOrAsk()),
    "?": press(hint),
  };
  onKeys(session.signal, (key, event, letter) => {
    if (board.reading) return ["Enter", "Escape"].includes(key) && (() => board.dismiss());
    if (session.state.ended) return null;
    if (key === "Enter" && !turn.draft.items.length && event.target.matches(".piece")) return null; // picks it, not draws
    if (/^[1-9]$/.test(key)) return spell(() => turn.draft.toggleLaid(key - 1));
    return key === "letter" ? () => type(letter, event.shiftKey) : keys[key];
  });

  function dropTargets(piece) {
    if (!session.myMove || board.reading) return null;
    const { draft, view } = turn;
    const held = draft.items[piece.dataset.place];
    const source = piece === board.top ? TOP : hand.slots.includes(piece) ? hand.slots.indexOf(piece) : held?.source;
    if (!draft.sources.has(source)) return null;
    const item = draft.itemFrom(source);
    const setOut = forThisPhase((place) =>
      item ? turn.edit(() => draft.move(item, place)) : turn.pick(source, place),
    );
    const targets = new Map([[tray, (point) => setOut(placeInTray(tray, point))]]);
    const letter = draft.sources.get(source);
    if (view.drawn)
      targets.set(
        board.pile,
        forThisPhase(() => turn.discard(letter)),
      );
    if (held)
      targets.set(
        hand.node,
        forThisPhase(() => turn.edit(() => draft.remove(held))),
      );
    return targets;
  }
  allowDragging(table.node, session.signal, dropTargets);

  // A card that took the focus from a click would also take the next Enter.
  table.node.addEventListener("mousedown", (event) => {
    if (!event.target.closest(".piece, .stack")) return;
    event.preventDefault();
    focus(tray);
  });

  // Each of the five keeps its place and its job, so that a second tap cannot land on another.
  let labelled = null;
  const undoButton = button(".repeats", "Undo", keys.Backspace);
  const hintButton = button("", "Hint", keys["?"]);
  const drawButton = button("", "Draw", (board.stock.onclick = press(() => turn.drawCard())));
  const wordButton = button(
    "",
    "",
    press(() => turn.playWord()),
  );
  const discardButton = button("", "", () => forThisPhase((letter) => turn.discardOrAsk(letter))(labelled));
  fill(table.controls, table.prompt, el("div.buttons", undoButton, hintButton, drawButton, wordButton, discardButton));

  /** Stop on the summary of a round that has just ended, unless this tab has already dismissed it. */
  async function lookBack() {
    const [step, key] = [session.frames.length - 1, `summary.${session.id}`];
    const stops = Boolean(endingOf(session.frame)) && !session.state.ended && recall(key, 0, "sessionStorage") !== step;
    board.annotate(session.frames, step, table.side, stops);
    if (!stops) return;
    focus(board.node.querySelector(".round-summary"));
    await board.reading;
    remember(key, step, "sessionStorage");
  }

  return {
    async refresh(moved) {
      if (moved) {
        turn.begin();
        await lookBack();
        if (document.activeElement.matches("body, main, .table *")) focus(tray);
      }
      if (!board.reading) turn.show();
    },
  };
}
