// Choosing a word in Unscrabbled, by drag, tap or keyboard.

import { button, el, enable, fill } from "./dom.js";
import { Draft } from "./grid_draft.js";
import { watchGestures } from "./grid_gestures.js";
import { standing } from "./grid_notes.js";
import { ARROWS, onKeys, rove, stepFrom } from "./keys.js";

export function gridInput(session, table) {
  const { board } = table;
  const draft = new Draft(session, board);
  const act = (task) => () => session.act(task);
  const commit = () => session.commit(submit);
  let [cursor, dragging, waiting] = [0, false, false];
  /** The hint that the draft still is, if any. */
  let offered = null;
  /** Whether the draft has been refused for good. It stays to be read or corrected, until another word is begun. */
  let spent = false;

  function draw() {
    const { path, loose, verdict, move, dead } = draft;
    const open = spent || offered?.why?.prospect ? null : verdict?.next;
    board.mark({ path, loose, open, move, dead: dead || spent, prospect: offered?.why?.prospect });
    [undoButton, clearButton].forEach((node) => enable(node, session.myMove && draft.text !== ""));
    enable(playButton, session.myMove && draft.text !== "");
    playButton.classList.toggle("primary", Boolean(move));
  }

  function guidance() {
    const { text, loose, flaw } = draft;
    if (!text) return "Drag, tap or type a word.";
    if (loose) return `No word on this grid starts with ${text}.`;
    if (flaw && endsAstray() && !dragging) return `${flaw}. Tap ${text.at(-1)} again to start there.`;
    if (draft.dead) return flaw ? `In ${text}, ${flaw}.` : `No word goes on from ${text} here.`;
    if (draft.ways > 1) return `${draft.ways} ways to spell this. Press / for the next.`;
    if (!draft.move) return "Go on through a lit tile.";
    const how = dragging ? "Let go" : draft.ways ? "Press Enter" : "Tap the last tile again";
    return `${how} to play it${draft.verdict.next.length ? ", or go on" : ""}.`;
  }

  /** Whether the last tile is the first that does not touch the one before it, as when one means to start again. */
  function endsAstray() {
    const gap = draft.path.findIndex((cell, place, path) => place && !board.touching(path[place - 1], cell));
    return gap > 0 && gap === draft.path.length - 1 && new Set(draft.path).size === draft.path.length;
  }

  async function judge() {
    try {
      if (session.myMove) await draft.judge();
    } finally {
      draw();
    }
    if (session.myMove) table.say(guidance(), draft.dead && !dragging);
  }

  async function choose(path, loose = "", hint = null) {
    draft.set(path, loose);
    [offered, spent] = [hint, false];
    await judge();
  }

  const clear = () => choose([]);
  const undo = () => (draft.loose ? choose(draft.path, draft.loose.slice(0, -1)) : choose(draft.path.slice(0, -1)));

  /** `final` says that nothing more will be added to the word. */
  async function submit(final = false) {
    if (!draft.verdict) await judge();
    if (draft.move) return session.send("move", { move: draft.move.move });
    if (!draft.text) return;
    spent ||= final || draft.dead;
    draw();
    table.say(await draft.refusal(), true);
  }

  /** Take a tile, or go back to one that is in the word. */
  async function pick(cell) {
    const { path, loose, verdict } = draft;
    if (spent || loose) await choose([cell]);
    else if (path.includes(cell)) await choose(path.slice(0, path.indexOf(cell) + 1));
    else await choose(offered && !verdict?.next.includes(cell) ? [cell] : [...path, cell]);
  }

  const isLast = (cell) => !spent && !draft.loose && cell === draft.path.at(-1);

  async function tapLast(cell) {
    if (draft.path.length === 1) await clear();
    else await (endsAstray() ? choose([cell]) : submit());
  }

  /**
   * Queue input for the grid now on screen, and for no later one or later hint. Unlike `session.act`, this outlasts a lost
   * connection, which would otherwise leave tiles out of the word.
   */
  function onThisGrid() {
    const { frames, myMove, hints } = session;
    const count = frames.length;
    const unchanged = () => frames.length === count && session.hints === hints;
    return (task) => (value) => myMove && session.run(() => unchanged() && task(value));
  }

  function beginGesture(first) {
    if (!session.myMove) return null;
    // The tap that plays may end the game, and a second one would then land on the result's buttons.
    board.grid.classList.toggle("once", isLast(first) && Boolean(draft.move));
    const step = onThisGrid();
    let [pressed, onLast] = [false, false];
    return {
      press: step(async (cell) => {
        [pressed, onLast] = [true, isLast(cell)];
        if (!onLast) await pick(cell);
      }),
      tap: step((cell) => onLast && tapLast(cell)),
      drag: step(async (cell) => {
        dragging = true;
        // A drag spells its own word, unless it goes on from the end of one that the person began.
        if (offered || !(pressed ? onLast : isLast(cell)) || endsAstray()) await choose([cell]);
      }),
      glide: step((cell) => (cell === draft.path.at(-2) ? undo() : choose([...draft.path, cell]))),
      stray: step((outside) => table.say(outside ? "Let go here to cancel." : guidance())),
      drop: step(async (onLastTile) => {
        dragging = false;
        if (draft.path.length < 2) return clear();
        await judge();
        // A drag that ends on the corner of another tile may have been meant to take it, so its word is not played yet.
        if (onLastTile || !draft.move) await submit(true);
      }),
      cancel: step(async () => {
        dragging = false;
        await clear();
      }),
    };
  }

  async function type(letter) {
    const [path, loose] = spent || offered ? [[], ""] : [draft.path, draft.loose];
    if (path.length + loose.length >= board.cells.length) return;
    await choose(path, loose + letter);
    if (draft.path.length) rove(board.cells, (cursor = draft.path.at(-1)));
  }

  async function otherTiles() {
    const paths = draft.text ? await draft.pathsOf(draft.text) : [];
    if (!paths.length) return;
    const next = (paths.findIndex((other) => other.join() === draft.path.join()) + 1) % paths.length;
    await choose(paths[next]);
    table.say(`Way ${next + 1} of ${paths.length}.`);
  }

  async function hint() {
    const move = await session.hint();
    await choose(move.path, "", move);
    table.say(`${session.adviser} would play ${move.word}. ${move.reason}`);
    rove(board.cells, (cursor = move.path.at(-1)));
  }

  const pressByKey = (cell) => (isLast(cell) ? tapLast(cell) : pick(cell));

  watchGestures(board, beginGesture);
  board.cells.forEach((node, cell) => {
    // Only a key or a screen reader gives a click with no count.
    node.onclick = (event) => event.detail === 0 && onThisGrid()(pressByKey)(cell);
    node.onfocus = () => (cursor = cell);
  });

  // A word may be typed while a rival moves. If its first letters were dropped, the rest could spell another word.
  const edit = (task) => () => session.run(() => session.state.ended || task());
  const keys = { Enter: commit, Backspace: edit(undo), Escape: edit(clear), "/": act(otherTiles), "?": act(hint) };
  onKeys(session.signal, (key, event, letter) => {
    const { view } = session.frame;
    if (session.state.ended || view.finished[view.seat]) return null;
    if (key in ARROWS) return () => rove(board.cells, stepFrom(cursor, key, board.size));
    return key === "letter" ? edit(() => type(letter)) : keys[key];
  });

  const [undoButton, hintButton] = [button(".repeats", "Undo", act(undo)), button("", "Hint", act(hint))];
  const clearButton = button("", "Clear", act(clear));
  const playButton = button(".plays", "Play word", commit);
  fill(table.controls, table.prompt, el("div.buttons", undoButton, clearButton, hintButton, playButton));
  rove(board.cells, cursor);

  return {
    async refresh(moved) {
      board.note(standing(session.frames, table.names, board.rules));
      if (moved) {
        draft.renew(waiting);
        [offered, spent, dragging] = [null, false, false];
      }
      waiting = !session.myMove;
      enable(hintButton, session.myMove);
      await judge();
    },
  };
}
