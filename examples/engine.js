// A small engine for LUCKY. It draws, lays any of its few words, and discards its last card in alphabetical order.
//
//   wordzoo tournament lucky --policies "exec:node examples/engine.js,random,greedy"

const WORDS = "RATE NOTE SIDE TIME AND ARE EAT END HER HIS ITS NET NOT ONE RAN RED SEA SIT TEA TEN THE TIN".split(" ");

function choose(view, { wilds = "LUCKY" }) {
  if (!view.drawn) return "draw";
  const held = (letter) => view.hand.includes(letter) && !wilds.includes(letter);
  // No word in the list repeats a letter. Two cards must be left, since going out takes a long word.
  const word = WORDS.find((each) => [...each].every(held) && view.hand.length - each.length >= 2);
  return word ? `lay ${word}` : `discard ${view.hand.at(-1)}`;
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { id, game, view, options = {} } = JSON.parse(line);
    const answer = game.startsWith("lucky") ? { move: choose(view, options) } : { error: `I do not play ${game}.` };
    console.log(JSON.stringify({ id, ...answer }));
  });
