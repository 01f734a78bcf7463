// A word being played on Unscrabbled's grid: its tiles vanish, its special tiles act, and the rest fall.

import { animate, el, set } from "./dom.js";
import { seatColour } from "./pieces.js";
import { signed } from "./wording.js";

const [VANISH_TIME, BLAST_TIME, FALL_TIME, RISE_TIME] = [260, 480, 430, 1100];

/** `marks` and `tileAt` describe the grid before the move. The board already shows the grid after it. */
export function showMove({ effects, cells, size }, move, marks, tileAt) {
  const place = (cell) => [Math.floor(cell / size), cell % size];
  function flash(cell, content, keyframes, duration) {
    const [row, column] = place(cell);
    const node = el("span", { "--row": row, "--column": column }, content);
    effects.append(node);
    animate(node, keyframes, { duration }).onfinish = () => node.remove();
  }

  set(effects, { "--seat": seatColour(move.seat) });
  for (const cell of move.path) {
    flash(
      cell,
      set(tileAt(cell), { "data-played": true }),
      { scale: [1, 1.15, 0], opacity: [1, 1, 0] },
      VANISH_TIME + 80,
    );
  }
  const blasts = move.path.filter((cell) => marks[cell]?.kind === "blast");
  for (const cell of move.blasted) {
    const [row, column] = place(cell);
    const away = blasts.map(place).map((from) => [row - from[0], column - from[1]]);
    const [down, across] = away.find((steps) => steps.every((step) => Math.abs(step) <= 1));
    const thrown = { translate: `${across * 70}% ${down * 70}%`, rotate: `${(across || down) * 50}deg`, opacity: 0 };
    flash(cell, set(tileAt(cell), { "data-blasted": true }), [{}, { opacity: 1, offset: 0.4 }, thrown], BLAST_TIME);
  }
  for (const cell of move.path.filter((each) => marks[each])) {
    const { kind, badge } = marks[cell];
    if (kind === "blast") flash(cell, el("span.shock"), { scale: [0.4, 3.4], opacity: [1, 0.8, 0] }, BLAST_TIME);
    else
      flash(
        cell,
        el("b.boost", { "data-kind": kind }, badge),
        { scale: [0.5, 1.3, 1.5], opacity: [1, 1, 0] },
        RISE_TIME,
      );
  }
  const [row, column] = place(move.path.at(-1));
  const inside = Math.max(row, 1) * size + Math.min(Math.max(column, 1), size - 2);
  flash(inside, el("b.burst", signed(move.points)), { translate: ["0 0", "0 -90%"], opacity: [1, 1, 1, 0] }, RISE_TIME);
  const delay = move.blasted.length ? BLAST_TIME - 100 : VANISH_TIME;
  for (let each = 0; each < size; each++) fall(cells, size, each, [...move.path, ...move.blasted], delay);
}

function fall(cells, size, column, cleared, delay) {
  const rows = [...Array(size).keys()];
  const kept = rows.filter((row) => !cleared.includes(row * size + column));
  const fresh = size - kept.length;
  for (const row of rows) {
    const drop = row < fresh ? fresh : row - kept[row - fresh];
    const keyframes = [
      { translate: `0 ${-100 * drop}cqh`, easing: "ease-in" },
      { translate: "0 0", offset: 0.75 },
      { translate: "0 -7cqh" },
      { translate: "0 0" },
    ];
    if (drop) animate(cells[row * size + column].firstChild, keyframes, { delay, duration: FALL_TIME + 30 * drop });
  }
}
