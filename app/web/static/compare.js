// One turn of the review: the person's move or the adviser's, drawn on the position that both saw.

import { get, Refusal } from "./api.js";
import { setBar } from "./bar.js";
import { button, el, enable, fill, set } from "./dom.js";
import { onKeys } from "./keys.js";
import { Session } from "./session.js";
import { Table } from "./table.js";
import { agreement, fullLoss, lossOf, shortLoss } from "./verdicts.js";
import { capital, points } from "./wording.js";

export async function compareScreen(screen, signal, id, wantedTurn, wantedSide, wantedPlace) {
  const session = new Session(id, signal);
  let [turn, side, place] = [Number.parseInt(wantedTurn) || 0, wantedSide === "yours" ? "yours" : "advised", 0];
  let [row, turns] = [null, 0];

  async function loadTurn(wanted) {
    const { rows, total } = await get(`${session.path}/review?start=${wanted}`);
    if (!rows.length) throw new Refusal("The game has no such move.");
    [turn, row, turns, place] = [wanted, rows[0], total, 0];
  }

  await Promise.all([session.load(), loadTurn(turn)]);
  if (signal.aborted) return;
  const table = new Table(session.state);
  const names = { yours: "You", advised: session.adviser };

  function show(shownSide, shownPlace) {
    if (signal.aborted) return;
    [side, place] = [shownSide, row[shownSide][shownPlace] ? shownPlace : 0];
    const [move, count] = [row[side][place], row[side].length];
    table.show(session.frames, row.step - 1, false);
    table.board.suggest(move ? [move] : []);
    const cost = side === "yours" && lossOf(row) > 0 && `${capital(shortLoss(row))}.`;
    table.say([
      `${side === "yours" ? "Yours" : names[side]}${count > 1 ? `, ${place + 1} of ${count}` : ""}: `,
      move ? table.family.moveText(move) : "passes",
      move?.points ? ` for ${points(move.points)}. ` : ". ",
      cost || move?.reason,
    ]);
    for (const [name, node] of Object.entries(sides)) set(node, { "aria-pressed": name === side });
    enable(back, turn > 0);
    enable(forward, turn < turns - 1);
    const agreed = agreement(row, session.state.family);
    const verdict = agreed === "The same" ? "You played the same." : fullLoss(row, session.adviser);
    fill(table.side, el("section.panel", el("p.verdict", verdict)), Object.keys(names).map(movesOf));
    setBar(`Move ${turn + 1} of ${turns}`, el("a.button.quiet.small", { href: `#/game/${id}/review` }, "All moves"));
    history.replaceState(null, "", `#/compare/${id}/${turn}/${side}/${place}`);
  }

  function movesOf(owner) {
    const line = (move, at) => {
      const picks = { "aria-pressed": owner === side && at === place, onclick: () => show(owner, at) };
      return el("li", el("button", picks, table.family.moveText(move)), el("span.number", points(move.points)));
    };
    return row[owner].length > 1 && el("section.panel", el("h2", names[owner]), el("ol.listed", row[owner].map(line)));
  }

  /** Pressing the side that is shown goes on through its list. */
  const pick = (wanted) => show(wanted, wanted === side ? place + 1 : 0);
  const step = (turnsOn) => () =>
    session.run(async () => {
      if (turn + turnsOn < 0 || turn + turnsOn >= turns) return;
      await loadTurn(turn + turnsOn);
      show(side, 0);
    });
  const sides = {
    yours: button(".repeats", names.yours, () => pick("yours")),
    advised: button(".repeats", names.advised, () => pick("advised")),
  };
  const back = button(".icon.back.repeats", "", step(-1), { "aria-label": "Your move before" });
  const forward = button(".icon.forward.repeats", "", step(1), { "aria-label": "Your next move" });
  fill(table.controls, table.prompt, el("div.buttons", back, sides.yours, sides.advised, forward));
  table.node.classList.add("viewing", "comparing");
  fill(screen, table.node);
  const keys = { ArrowLeft: step(-1), ArrowRight: step(1), " ": () => show(side === "yours" ? "advised" : "yours", 0) };
  onKeys(signal, (key) => keys[key]);
  show(side, Number.parseInt(wantedPlace) || 0);
}
