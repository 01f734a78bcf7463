// Choosing who plays, beside the rules.

import { get, Refusal } from "./api.js";
import { setBar } from "./bar.js";
import { button, el, enable, fill, focus } from "./dom.js";
import { GAMES } from "./games.js";
import { keyList, keysOf, rulesList } from "./help.js";
import { badge } from "./pieces.js";
import { nameField, recall, remember } from "./preferences.js";
import { startGame } from "./starting.js";
import { botName } from "./wording.js";

const LEVELS = {
  beginner: "Short, plain words",
  casual: "Everyday words",
  club: "Plans ahead",
  expert: "Knows them all",
};
const CLOCKS = [60, 180, 300, 600, null];
/** For each option that the server may let a player choose: its legend, and the label of a value. */
const CHOICES = {
  special_tiles: ["Special tiles", (chances) => (Object.keys(chances).length ? "On" : "Off")],
  rounds: ["Rounds", String],
};
const ME = "";

function radios(legend, spec, options, chosen, label, choose) {
  const radio = (option) =>
    el(
      "label",
      el("input", { type: "radio", name: legend, checked: option === chosen, onchange: () => choose(option) }),
      el("span", label(option)),
    );
  return el("fieldset", el("legend", legend), el(`div.choices${spec}`, options.map(radio)));
}

function levelLabel(level) {
  const rank = Object.keys(LEVELS).indexOf(level);
  const meter = el(
    "span.meter",
    Object.keys(LEVELS).map((_, place) => el(place <= rank ? "i.on" : "i", { "--place": place })),
  );
  return [meter, el("b", botName(level)), el("small", LEVELS[level])];
}

export async function setupScreen(screen, signal, game) {
  const offer = await get("offer");
  if (signal.aborted) return;
  if (!Object.hasOwn(offer.games, game)) throw new Refusal("There is no such game.");
  const entry = offer.games[game];
  const remembered = recall("level", "");
  let level = Object.hasOwn(LEVELS, remembered) ? remembered : "casual";
  let clock = entry.clock;
  let players = Array.from({ length: entry.rules.players }, (_, seat) => (seat ? level : ME));
  const choices = {};
  const [seats, rules] = [el("div.seats"), el("div")];
  const levels = radios("Level", ".levels", Object.keys(LEVELS), level, levelLabel, chooseLevel);
  const name = nameField(offer.longest_name);

  function change(changed) {
    players = changed;
    enable(play, players.includes(ME));
    fill(seats, players.map(seatChoice));
    fill(levels.firstChild, players.length > 1 ? "Opponents" : "The bot to watch");
  }

  function seatChoice(player, seat) {
    const option = (value) => el("option", { value, selected: value === player }, botName(value) || "Me");
    const select = el("select", { "aria-label": `Seat ${seat + 1}` }, [ME, ...entry.opponents].map(option));
    select.onchange = () => {
      const others = players.map((other) => (other === ME && select.value === ME ? player : other));
      change(others.with(seat, select.value));
    };
    return el("span", badge(String(seat + 1), seat), select);
  }

  function chooseLevel(chosen) {
    remember("level", (level = chosen));
    change(players.map((player) => player && level));
  }

  function optionChoice([option, values]) {
    const [legend, label] = CHOICES[option];
    return radios(legend, "", values, values[0], label, (value) => {
      choices[option] = value;
      showRules();
    });
  }

  const showRules = () => fill(rules, rulesList(game, { ...entry, rules: { ...entry.rules, ...choices } }));

  function resize(count) {
    const kept = Array.from({ length: count }, (_, seat) => players[seat] ?? level);
    change(players.indexOf(ME) < count ? kept : kept.with(-1, ME));
  }

  function start(person) {
    const seated = players.map((player) => player || person);
    return startGame("matches", { game, name: name.name(), clock, choices, players: seated });
  }

  const play = button(".primary.large", "Play", () => start(null));
  const order = entry.rules.simultaneous ? "Seats" : "Seats, in order of play";

  setBar(GAMES[game].title);
  change(players);
  showRules();
  fill(
    screen,
    el(
      "div.columns.setup",
      el(
        "section.panel.form",
        radios("Players", "", entry.seat_counts, players.length, String, resize),
        levels,
        el("fieldset", el("legend", order), seats),
        clock &&
          radios(
            "Clock, in minutes a turn",
            "",
            CLOCKS,
            clock,
            (seconds) => (seconds ? seconds / 60 : "None"),
            (seconds) => (clock = seconds),
          ),
        Object.entries(entry.choices).map(optionChoice),
        name.node,
        el(
          "div.buttons.starting",
          play,
          button(".large", "Watch bots", () => start(level)),
        ),
      ),
      el(
        "section.panel",
        el("h2", "How to play"),
        el("p.lead", GAMES[game].blurb),
        rules,
        keyList(keysOf(entry.family)),
      ),
    ),
  );
  focus(play);
}
