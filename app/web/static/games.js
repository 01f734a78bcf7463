// What each game is called and how it is introduced, and the parts that draw each family.

import * as classic from "./classic_board.js";
import * as classicHelp from "./classic_help.js";
import { classicInput } from "./classic_input.js";
import * as crosswordHelp from "./crossword_help.js";
import { crosswordInput } from "./crossword_input.js";
import * as crossword from "./crossword_shared_rack.js";
import * as grid from "./grid_board.js";
import * as gridHelp from "./grid_help.js";
import { gridInput } from "./grid_input.js";
import * as lucky from "./lucky_board.js";
import * as luckyHelp from "./lucky_help.js";
import { luckyInput } from "./lucky_input.js";

export const GAMES = {
  unscrabbled: {
    title: "Unscrabbled",
    blurb: "Trace words through falling tiles, and dig for a long one.",
  },
  unscrabbled_duel: {
    title: "Unscrabbled Duel",
    blurb: "Take turns on one grid. Whatever you clear sets up your rival.",
  },
  dream_original: {
    title: "DreamOriginal",
    blurb: "One rack for everyone. List the words that nobody else will find.",
  },
  one_percent: {
    title: "1% Scrabble",
    blurb: "One rack, one move each, and only the top score is paid.",
  },
  classic: {
    title: "Classic",
    blurb: "The crossword game that you know, with a rack of your own.",
  },
  lucky: {
    title: "LUCKY",
    blurb: "Lay words from your hand, and race to go out with a long one.",
  },
  lucky_long: {
    title: "LUCKY Long",
    blurb: "Played to the last card. Hold your nerve, and time the pile.",
  },
};

/** Each has `Board`, `seatDetail`, `moveText`, `logOf`, `input` and `help`. */
export const FAMILIES = {
  unscrabbled: { ...grid, input: gridInput, help: gridHelp },
  crossword: { ...crossword, input: crosswordInput, help: crosswordHelp },
  classic: { ...classic, input: classicInput, help: classicHelp },
  lucky: { ...lucky, input: luckyInput, help: luckyHelp },
};
