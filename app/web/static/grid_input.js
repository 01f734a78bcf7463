// Choosing a word in Unscrabbled, by drag, tap or keyboard. The server says which tiles can come next.

import { button, el, enable, fill } from "./dom.js";
import { ARROWS, onKeys, rove, stepFrom } from "./keys.js";
import { counted } from "./wording.js";

/** How near a tile's centre a drag must come, in tiles, so that a diagonal does not catch its neighbours. */
const REACH = 0.42;
const MOST_PIPS = 12;

export function gridInput(session, table) {
  const { board } = table;
  let [path, preview, cursor, drag] = [[], { next: [] }, 0, null];
  const spelled = () => path.map((cell) => board.letters[cell]).join("");
  const { min_letters: shortest } = board.rules;
  const refusal = (ending) =>
    path.length < shortest ? `A word needs ${shortest} letters or more.` : `${spelled()} is not a word${ending}.`;
  const act = (task) => () => session.act(task);

  async function choose(wanted, note) {
    [preview, path] = [await session.ask("preview", { sketch: { path: wanted } }), wanted];
    board.mark(path, preview.next, preview.move);
    const next = preview.move ? "Play it, or go on for more." : "Go on through a lit tile.";
    table.say(note ?? (path.length ? next : "Drag, tap or type a word."));
    [undoButton, clearButton].forEach((node) => enable(node, path.length > 0));
    enable(playButton, Boolean(preview.move));
  }

  /** A tap on the last tile plays the word, or else lets the tile go. */
  async function tap(cell) {
    if (cell === path.at(-1)) await (preview.move ? submit() : undo());
    else if (path.includes(cell)) await choose(path.slice(0, path.indexOf(cell) + 1));
    else if (preview.next.includes(cell)) await choose([...path, cell]);
    else
      table.say(path.length ? `No word goes on from ${spelled()} to that tile.` : "No word starts on that tile.", true);
  }

  /** A press on the last tile may be the start of a drag, so it counts as a tap only on release. */
  async function press(gesture, cell) {
    Object.assign(gesture, { startsWord: !path.length, onLast: cell === path.at(-1) });
    if (!gesture.onLast) await tap(cell);
  }

  async function release(gesture) {
    if (gesture.moved && preview.move) await submit();
    else if (gesture.moved && gesture.startsWord)
      await choose([], path.length > 1 ? refusal("") : null);
    else if (gesture.onLast && !gesture.left) await tap(gesture.cell);
  }

  async function glide(cell, gesture) {
    if (cell === path.at(-2)) await undo();
    else if (preview.next.includes(cell)) await choose([...path, cell]);
    else return;
    gesture.moved = true;
  }

  async function pathsOf(letters) {
    return (await session.ask("preview", { sketch: { letters } })).paths;
  }

  async function type(letter) {
    const paths = await pathsOf(spelled() + letter);
    const best = paths.find((other) => path.every((cell, place) => other[place] === cell)) ?? paths[0];
    if (!best) return table.say(`No word on this grid starts with ${spelled() + letter}.`, true);
    await choose(best, paths.length > 1 ? `${paths.length} ways to spell this. Press / for the next.` : undefined);
    rove(board.cells, (cursor = best.at(-1)));
  }

  async function otherTiles() {
    const paths = path.length ? await pathsOf(spelled()) : [];
    const next = (paths.findIndex((other) => other.join() === path.join()) + 1) % paths.length;
    if (paths.length) await choose(paths[next], `Way ${next + 1} of ${paths.length}.`);
  }

  const undo = () => choose(path.slice(0, -1));

  async function submit() {
    if (preview.move) await session.send("move", { move: preview.move.move });
    else if (path.length) table.say(refusal(" yet"), true);
  }

  async function hint() {
    const move = await session.ask("hint");
    const aim = board.rules.simultaneous ? " It may be digging for a longer word." : "";
    await choose(move.path, `${session.adviser} would play ${move.word}.${aim}`);
    rove(board.cells, (cursor = path.at(-1)));
  }

  function cellAt(event, reach) {
    const box = board.grid.getBoundingClientRect();
    const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map(
      (share) => share * board.size,
    );
    const inside =
      Math.min(x, y) >= 0 && Math.max(x, y) < board.size && Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) <= reach;
    return inside ? Math.floor(y) * board.size + Math.floor(x) : null;
  }

  board.grid.onpointerdown = (event) => {
    const cell = cellAt(event, 1);
    if (cell === null || event.button || !event.isPrimary) return;
    const gesture = (drag = { cell });
    cursor = cell;
    board.grid.setPointerCapture(event.pointerId);
    session.act(() => press(gesture, cell));
  };
  board.grid.onpointermove = (event) => {
    const [cell, gesture] = [cellAt(event, REACH), drag];
    if (!gesture || !event.isPrimary || cell === null || cell === gesture.cell) return;
    gesture.cell = cell;
    gesture.left = true;
    session.act(() => glide(cell, gesture));
  };
  board.grid.onpointerup = () => {
    const gesture = drag;
    drag = null;
    if (gesture) session.act(() => release(gesture));
  };
  board.grid.onpointercancel = () => (drag = null);
  board.cells.forEach((node, cell) => {
    node.onclick = (event) => event.detail === 0 && session.act(() => tap(cell)); // from a key or a screen reader
    node.onfocus = () => (cursor = cell);
  });

  const keys = { Enter: submit, Backspace: undo, Escape: () => choose([]), "/": otherTiles, "?": hint };
  onKeys(session.signal, (key, event) => {
    if (session.state.ended) return null;
    if (key in ARROWS) return () => rove(board.cells, stepFrom(cursor, key, board.size));
    return key === "letter" ? act(() => type(event.key.toUpperCase())) : keys[key] && act(keys[key]);
  });

  const [undoButton, hintButton] = [button("", "Undo", act(undo)), button("", "Hint", act(hint))];
  const clearButton = button("", "Clear", act(keys.Escape));
  const playButton = button(".primary", "Play word", act(submit));
  const turns = el("div.turns");
  board.node.prepend(turns);
  fill(table.controls, table.prompt, el("div.buttons", undoButton, clearButton, hintButton, playButton));
  rove(board.cells, cursor);

  return {
    async refresh(moved) {
      const { view } = session.frame;
      const [left, most] = [view.turns[view.seat], Math.max(board.rules.turns, view.turns[view.seat])];
      const pips = Array.from({ length: most > MOST_PIPS ? 0 : most }, (_, place) => el(place < left ? "i.on" : "i"));
      const words = `Word ${view.words[view.seat] + !view.finished[view.seat]}${board.rules.max_words ? ` of ${board.rules.max_words}` : ""}`;
      fill(turns, el("span.pips", pips), el("b", `${counted(left, "turn")} left`), el("span", words));
      if (moved) path = [];
      enable(hintButton, session.myMove);
      if (session.myMove) await choose(path);
      else [undoButton, clearButton, playButton].forEach((node) => enable(node, false));
    },
  };
}
