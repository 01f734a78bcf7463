// What playing and viewing share: the board, with the scores and the moves beside it.

import { toast } from "./dialogs.js";
import { animate, el, fill } from "./dom.js";
import { FAMILIES } from "./games.js";
import { useAlphabet } from "./letters.js";
import { badge, seatColour } from "./pieces.js";
import { points, seatNames, signed, winnersOf } from "./wording.js";

const [MOST_LOGGED, MOST_BADGES] = [60, 4];

export class Table {
  /** `pickSeat`, if it is given, makes each player's score a button. */
  constructor(state, pickSeat = null) {
    Object.assign(this, { state, pickSeat, family: FAMILIES[state.family], names: seatNames(state) });
    useAlphabet(state.rules.letters);
    this.board = new this.family.Board(state.rules, this.names);
    this.scores = el("ol.scores", { "aria-label": "Scores", "data-seats": Math.min(this.names.length, 5) });
    this.prompt = el("p.prompt", { role: "status" });
    this.controls = el("div.controls");
    this.side = el("div.side");
    this.log = el("ol");
    this.logPanel = el("section.panel.log", { tabindex: 0 }, el("h2", "Moves"), this.log);
    const stage = el("div.stage", el("div.arena", this.board.node), el("div.dock", this.board.dock), this.controls);
    this.aside = el("div.aside", this.side, this.logPanel);
    this.node = el("div.table", { "data-family": state.family }, el("div.front", this.scores, stage), this.aside);
  }

  say(text, refused = false) {
    fill(this.prompt, el("span", text)).classList.toggle("refused", refused);
    if (refused && this.prompt.scrollHeight > this.prompt.clientHeight + 4) toast(this.prompt.textContent);
    if (refused) animate(this.prompt, { translate: ["-5px", "5px", "-3px", "0"] }, { duration: 260 });
  }

  /** `arriving` says that the step has just been made, so that it is animated. */
  show(frames, step, arriving) {
    const frame = frames[step];
    this.board.show(frame, arriving ? frames[step - 1] : null);
    fill(
      this.scores,
      this.names.map((_, seat) => this.#score(frame, seat, arriving)),
    );
    const logged = frames
      .slice(Math.max(step + 1 - MOST_LOGGED, 1), step + 1)
      .flatMap((past) => this.family.logOf(past));
    fill(
      this.log,
      logged
        .reverse()
        .slice(0, MOST_LOGGED)
        .map((entry) => this.#line(entry)),
    );
    this.logPanel.hidden = !logged.length;
  }

  #score({ view, gains }, seat, arriving) {
    const [name, ended] = [this.names[seat], view.over || view.truncated];
    const won = ended && this.names.length > 1 && winnersOf(view.scores).includes(seat);
    const content = [
      badge(name, seat),
      el(
        "span.who",
        el("b", { title: name }, name),
        el("small", won ? "Winner" : this.family.seatDetail(view, seat, this.state.rules)),
      ),
      el(
        "span.total",
        points(view.scores[seat]),
        arriving && gains[seat] !== 0 && el("span.gain", { "aria-hidden": true }, signed(gains[seat])),
      ),
    ];
    const picks = this.pickSeat && { "aria-pressed": seat === view.seat, onclick: () => this.pickSeat(seat) };
    const active = won || (!ended && view.mover === seat);
    return el(
      active ? "li.active" : "li",
      { "--seat": seatColour(seat) },
      picks ? el("button", picks, content) : el("div", content),
    );
  }

  #line({ seats, text, gain }) {
    const who = el(
      "span.unseen",
      seats.map((seat) => `${this.names[seat]}: `),
    );
    const badges = seats.slice(0, MOST_BADGES).map((seat) => badge(this.names[seat], seat));
    return el("li", badges, el("span", who, text), el("span.number", gain ? signed(gain) : ""));
  }
}
