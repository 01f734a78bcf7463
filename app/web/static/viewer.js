// Stepping through a game: a record, a finished game, or bots as they play.

import { setBar } from "./bar.js";
import { button, el, enable, fill, pause } from "./dom.js";
import { GAMES } from "./games.js";
import { showHelp } from "./help.js";
import { onKeys } from "./keys.js";
import { gameChooser, saveLink } from "./records.js";
import { Session } from "./session.js";
import { Table } from "./table.js";
import { verdict } from "./wording.js";

const STEP_TIME = { unscrabbled: 1700, crossword: 3000, classic: 1800, lucky: 1000 };
const SPEEDS = [1, 2, 4, 16];
const KEYS = { "← →": "step", Home: "the start", End: "the latest", Space: "play or pause" };

export async function viewerScreen(screen, signal, id, start) {
  const session = new Session(id, signal);
  await session.load();
  if (signal.aborted) return;
  const { game, family, person, notice } = session.state;
  const live = () => session.state.status === "bots";
  if (person !== null && !session.state.ended) return location.replace(`#/game/${id}`);

  const last = () => session.frames.length - 1;
  const within = (wanted) => Math.min(Math.max(wanted, 0), last());
  let [step, speed, playing] = [within(Number.parseInt(start) || 0), 1, null];

  const pickSeat = (seat) =>
    session.run(async () => {
      session.seat = seat;
      await session.load(0);
      show(false);
    });
  const table = new Table(session.state, family !== "crossword" && session.state.names.length > 1 && pickSeat);
  const slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: () => jump(slider.valueAsNumber),
  });
  const skip = (name, label, action) =>
    button(`.icon.repeats.${name}`, "", action, { "aria-label": label, title: label });
  const backs = [skip("first", "To the start", () => jump(0)), skip("back", "Step back", () => nudge(-1))];
  const forwards = [
    skip("forward", "Step forward", () => nudge(1)),
    skip("last", "To the latest", () => jump(Infinity)),
  ];
  const toggle = button(".primary", "Play", () => (playing ? stop() : play()));
  const faster = button(
    ".speed.repeats",
    "1×",
    () => fill(faster, `${(speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length])}×`),
    { "aria-label": "Speed" },
  );
  const save = saveLink(session, ".small");

  function show(arriving) {
    if (signal.aborted) return;
    const { view } = session.frames[step];
    table.show(session.frames, step, arriving);
    table.board.annotate?.(session.frames, step, table.side);
    if (step < last()) table.board.foreshadow(session.frames[step + 1]);
    const place = step ? `Step ${step}${live() ? "" : ` of ${last()}`}` : "The start";
    table.say(view.over || view.truncated ? el("b", `Game over: ${verdict(view.scores, table.names, person)}`) : place);
    Object.assign(slider, { max: last(), value: step });
    backs.forEach((node) => enable(node, step > 0));
    forwards.forEach((node) => enable(node, step < last()));
    save.hidden = !session.state.ended;
    history.replaceState(null, "", `#/view/${id}/${step}`);
  }

  /** The bots stay a step ahead, so that the board can show what is about to be played. */
  async function go(wanted) {
    const from = step;
    step = within(wanted);
    if (step === last() && live()) await session.send("advance", { seat: session.seat });
    show(step === from + 1);
  }

  function jump(wanted) {
    stop();
    session.run(() => go(wanted));
  }

  function nudge(steps) {
    stop();
    session.run(() => go(step + steps));
  }

  function stop() {
    playing = null;
    fill(toggle, "Play");
  }

  async function play() {
    const run = (playing = Symbol());
    fill(toggle, "Pause");
    if (step === last()) await session.run(() => go(live() ? step : 0));
    while (step < last() || live()) {
      await pause(STEP_TIME[family] / speed / (step ? 1 : 2));
      if (playing !== run || signal.aborted) return;
      await session.run(() => go(step + 1));
      if (step < last()) await table.board.reading; // a summary stays until it is dismissed
    }
    if (playing === run) stop();
  }

  setBar(
    GAMES[game].title,
    button(".quiet.small", "How to play", () => showHelp(game, session.state, KEYS)),
  );
  const back = person !== null && el("a.button.small", { href: `#/game/${id}` }, "Back to the result");
  fill(table.controls, table.prompt, el("div.transport", backs, toggle, forwards, faster, slider));
  const aboutFile = [gameChooser(id), notice && el("p.problem", notice)].filter(Boolean);
  table.aside.prepend(el("div.buttons", back, save));
  session.onslow = (note) => table.say(note);
  table.node.classList.add("viewing");
  fill(screen, table.node);
  const belowTheFold = table.aside.getBoundingClientRect().top > table.controls.getBoundingClientRect().top;
  (belowTheFold ? table.controls : table.aside).prepend(...aboutFile);
  const keys = {
    ArrowLeft: () => nudge(-1),
    ArrowRight: () => nudge(1),
    Home: () => jump(0),
    End: () => jump(Infinity),
    " ": () => toggle.click(),
  };
  onKeys(signal, (key) => keys[key]);
  await session.run(() => go(step));
  if (live()) play();
}
