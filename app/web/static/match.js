// Playing a game: the person's input, the bots' moves in their turn, and the end.

import { setBar } from "./bar.js";
import { toast } from "./dialogs.js";
import { button, enable, fill, focus, pause } from "./dom.js";
import { GAMES } from "./games.js";
import { showHelp } from "./help.js";
import { resultPanel } from "./result.js";
import { showReview } from "./review.js";
import { Session } from "./session.js";
import { Table } from "./table.js";

const BOT_PAUSE = 450;

export async function matchScreen(screen, signal, id, opened) {
  const session = new Session(id, signal);
  await session.load();
  if (signal.aborted) return;
  const { game, person, daily } = session.state;
  if (person === null) return location.replace(`#/view/${id}`);
  const table = new Table(session.state);
  setBar(
    daily ? "Daily board" : GAMES[game].title,
    button(".quiet.small", "How to play", () => showHelp(game, session.state)),
  );
  fill(screen, table.node);
  const input = table.family.input(session, table);
  let [result, notice, skipping] = [null, null, false];
  const skip = button(".primary.skip", "Skip to the end", () => enable(skip, !(skipping = true)), { hidden: true });
  table.controls.append(skip);

  async function letBotsMove() {
    if (!session.state.rules.simultaneous && !skipping) await pause(BOT_PAUSE);
    if (session.state.status === "bots" && !signal.aborted) await session.send("advance");
  }

  async function update(newFrames, first = false) {
    const { state, frames, frame } = session;
    const arriving = newFrames === 1 && !first && !skipping;
    const done = state.status === "bots" && Boolean(frame.view.finished?.[person]);
    skip.hidden = !done || state.rules.simultaneous;
    if (newFrames) table.show(frames, frames.length - 1, arriving);
    if (state.status === "bots") {
      const others = state.rules.simultaneous ? "The others play on…" : `${table.names[frame.view.mover]} is playing…`;
      table.say(done ? `You are done. ${others}` : others);
      session.run(letBotsMove);
    }
    await input.refresh(newFrames > 0);
    table.node.dataset.status = state.status;
    table.node.dataset.revision = state.revision;
    if (state.notice && state.notice !== notice) toast(state.notice);
    notice = state.notice;
    if (state.status === "over" && !result) {
      table.say("The game is over.");
      table.node.prepend((result = resultPanel(session, table)));
      focus(result);
      scrollTo(0, 0);
      if (opened === "review") showReview(session, table);
    }
  }

  session.onarriving = ([frame, later]) =>
    frame && !later && !skipping && frame.moves[0]?.seat !== person && pause(table.board.foreshadow(frame));
  session.onchange = update;
  session.onslow = (note) => table.say(note);
  session.onrefusal = (message) => table.say(message, true);
  // Another tab may have the same game open, and a sleeping tab's timers are held back.
  document.addEventListener("visibilitychange", () => document.hidden || session.run(() => session.load()), { signal });
  await session.run(() => update(session.frames.length, true));
}
