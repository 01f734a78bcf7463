// The end of a classic game: what the tiles left on the racks earned or cost.

import { el } from "./dom.js";
import { badge, tile } from "./pieces.js";
import { counted, points, signed } from "./wording.js";

/** Each `seat` whose score the last frame changed by more than its move, with that `gain`. */
export function countingOf({ view, moves, gains }) {
  const played = (seat) => moves.reduce((sum, move) => sum + (move.seat === seat ? move.points : 0), 0);
  return view.over ? gains.map((gain, seat) => ({ seat, gain: gain - played(seat) })).filter(({ gain }) => gain) : [];
}

export function breakdown(frames, names, rules) {
  const last = frames.at(-1);
  const { view, racks } = last;
  if (!view.over) return null;
  const [out, counting] = [view.rack_sizes.indexOf(0), countingOf(last)];
  const why =
    out < 0
      ? `After ${counted(rules.max_idle_turns, "turn")} with no word, everyone loses the value of their own tiles.`
      : `${names[out]} went out, which earns ` +
        (rules.going_out === "double"
          ? "twice the value of the tiles left."
          : "the value of the tiles left and costs their holders as much.");
  const row = (name, seat) => {
    const gain = counting.find((entry) => entry.seat === seat)?.gain ?? 0;
    const left = [...racks[seat]].map((kind) => tile(kind, rules.letter_values));
    return el(
      "tr",
      el("th", { scope: "row" }, el("span", badge(name, seat), el("span.player", name))),
      el("td.number", points(view.scores[seat] - gain)),
      el("td", left.length ? el("span.tiles", left) : "none"),
      el("td.number", gain ? signed(gain) : "0"),
      el("td.number", points(view.scores[seat])),
    );
  };
  const head = el(
    "tr",
    el("td"),
    el("th.number", "Words"),
    el("th", { colspan: 2 }, "Tiles left"),
    el("th.number", "Total"),
  );
  return el("div.tiles-left", el("p.lead", why), el("table", el("thead", head), el("tbody", names.map(row))));
}
