// The rules' refusals of a placement, in a player's words.

const REWORDINGS = [
  [/^The first word must cover/, () => "The first word needs two tiles or more, and must cover the star."],
  [/touches no tile/, () => "Your word must touch a tile that is already on the board."],
  [/leaves a gap/, () => "Your tiles must make one word, with no gap."],
  [/^The cross word (\S+) is not/, (word) => `That also makes ${word}, which is not in the word list.`],
  [/^(\S+) is not in the lexicon/, (word) => `${word} is not in the word list.`],
  [/^(\S+) is in tier/, (word) => `${word} is too rare for this game’s word list.`],
  [
    /^(\S+) for (\d+) has neither (\d+) letters nor (\d+)/,
    (word, points, letters, least) => `${word} scores ${points}. A word needs ${letters} letters or ${least} points.`,
  ],
];

export function plainly(refusal) {
  const [pattern, reword] = REWORDINGS.find(([candidate]) => candidate.test(refusal)) ?? [];
  return pattern ? reword(...refusal.match(pattern).slice(1)) : refusal;
}
