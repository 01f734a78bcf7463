// The tiles that a player has not seen: those in the bag and on the other racks together.

import { kindOf } from "./crossword_rack.js";
import { el } from "./dom.js";
import { counted } from "./wording.js";

export function unseenTiles(view, rules) {
  const left = Object.fromEntries([...rules.letters, "?"].map((kind) => [kind, rules.tiles[kind]]));
  for (const letter of view.board.join("").replaceAll(".", "") + view.rack) left[kindOf(letter)] -= 1;
  const sum = (kinds) => [...kinds].reduce((total, kind) => total + left[kind], 0);
  const [vowels, letters] = [sum(rules.vowels), sum(rules.letters)];
  const parts = [counted(vowels, "vowel"), counted(letters - vowels, "consonant"), counted(left["?"], "blank")];
  const entry = ([kind, count]) =>
    el(
      `li${count ? "" : ".gone"}${rules.vowels.includes(kind) ? ".vowel" : ""}`,
      { "data-kind": kind, "aria-label": `${kind === "?" ? "Blank" : kind}: ${count}` },
      el("b", kind),
      el("span", count),
    );
  const inSet = Object.entries(left).filter(([kind]) => rules.tiles[kind]);
  return [
    el("p.lead", `${letters + left["?"]} in the bag and on other racks: ${parts.join(", ")}.`),
    el("ul.letter-counts", inSet.map(entry)),
  ];
}
