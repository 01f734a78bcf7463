// A person's turn in the classic game: a word, an exchange or a pass.

import { exchangedTiles, namedTiles } from "./classic_board.js";
import { chooseExchange, confirmPass } from "./classic_dialogs.js";
import { listenToPointer, PLACING_PROMPT, placingKey, tileButtons } from "./crossword_gestures.js";
import { Placing } from "./crossword_placing.js";
import { button, el, enable, fill } from "./dom.js";
import { onKeys } from "./keys.js";
import { word } from "./pieces.js";
import { counted } from "./wording.js";

export function classicInput(session, table) {
  const { board } = table;
  const { rules, rack } = board;
  const placing = new Placing(session, table, describe);
  const act = (task) => () => session.act(task);
  const commit = () => session.commit(play);
  const send = (move) => move && session.send("move", { move });
  let [openTurn, advisedExchange] = [null, ""];

  function describe() {
    const { move, refusal } = placing.preview;
    table.say(move ? [word(move.word), ` scores ${move.points}.`] : (refusal ?? PLACING_PROMPT));
    enableButtons();
  }

  function enableButtons() {
    for (const node of [hintButton, exchangeButton, passButton]) enable(node, session.myMove);
    enable(undoButton, placing.pending.length > 0);
    enable(playButton, session.myMove && Boolean(placing.preview.move));
  }

  async function play() {
    const { move, refusal } = await placing.verdict();
    if (refusal) table.say(refusal, true);
    await send(move?.move);
  }

  async function exchange() {
    const { view } = session.frame;
    if (view.bag_size < rules.exchange_limit)
      return table.say(`An exchange needs ${counted(rules.exchange_limit, "tile")} in the bag.`, true);
    const kinds = rack.slots.map((slot) => slot.kind);
    await send(await chooseExchange(kinds, advisedExchange, view, rules));
  }

  const pass = async () => send(await confirmPass(session.frame.view, rules));

  async function hint() {
    const move = await session.hint();
    await (move.word ? placing.lay(move) : placing.clear());
    rack.suggest((advisedExchange = exchangedTiles(move)));
    const other = move.exchanged ? ["exchange ", namedTiles(advisedExchange)] : "pass";
    const idea = move.word ? ["play ", word(move.word), ` for ${move.points}`] : other;
    table.say([`${session.adviser} would `, idea, ". ", move.reason]);
  }

  /** The others' moves since the person's last, or that move itself until they answer it. */
  function recentMoves() {
    const moves = session.frames.slice(-table.names.length).flatMap((frame) => frame.moves);
    const own = moves.findLastIndex((move) => move.seat === session.state.person);
    return moves.slice(Math.min(own + 1, moves.length - 1));
  }

  const keys = { Enter: play, "Ctrl+Enter": pass, "-": exchange, "?": hint };
  onKeys(session.signal, (key, event, letter) => {
    const task = session.myMove && (keys[key] ?? placingKey(placing, key, event, letter));
    return task && (task === play ? commit : act(task));
  });
  listenToPointer(session, placing);

  const [undoButton, shuffleButton] = tileButtons(session, placing, rack);
  const hintButton = button("", "Hint", act(hint));
  const exchangeButton = button("", "Exchange", act(exchange));
  const passButton = button("", "Pass", act(pass));
  const playButton = button(".primary", "Play", commit);
  const buttons = [undoButton, shuffleButton, hintButton, exchangeButton, passButton, playButton];
  table.side.append(board.unseen);
  fill(table.controls, table.prompt, el("div.buttons", buttons));

  return {
    async refresh() {
      if (session.myMove && openTurn === session.frames.length) return placing.check();
      board.recall(recentMoves());
      rack.suggest((advisedExchange = ""));
      openTurn = session.myMove ? session.frames.length : null;
      if (session.myMove) return placing.newTurn();
      placing.endTurn();
      rack.show(session.frame.view.rack);
      enableButtons();
    },
  };
}
