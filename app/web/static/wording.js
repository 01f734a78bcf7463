// Numbers, names and dates as the page writes them.

export const DEFAULT_NAME = "You";
const NUMBER = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });

export const points = (number) => NUMBER.format(number).replace("-", "−");
export const signed = (number) => (number < 0 ? "" : "+") + points(number);
export const counted = (number, noun, plural = `${noun}s`) => `${points(number)} ${number === 1 ? noun : plural}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const botName = (name) => (/^[a-z]+$/.test(name) ? capital(name) : name);
export const listOf = (names, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(names);

/** A price for each length from `shortest` up, as in "30 for 3, 40 for 4". */
export const byLength = (prices, shortest) =>
  prices.map((price, more) => `${points(price)} for ${shortest + more}`).join(", ");

export function dayName(day, options = { weekday: "long", day: "numeric", month: "long" }) {
  return new Date(`${day}T12:00`).toLocaleDateString("en-GB", options);
}

/** The seats' names, numbered where several are alike. */
export function seatNames({ names, person }) {
  const shown = names.map((name, seat) => (seat === person ? name : botName(name)) || `Seat ${seat + 1}`);
  const alike = (name, seats) => seats.filter((other) => other === name).length;
  return shown.map((name, seat) =>
    alike(name, shown) > 1 ? `${name} ${alike(name, shown.slice(0, seat + 1))}` : name,
  );
}

export function winnersOf(scores) {
  return [...scores.keys()].filter((seat) => scores[seat] === Math.max(...scores));
}

export function verdict(scores, names, person = null) {
  if (scores.length === 1) return counted(scores[0], "point");
  const winners = winnersOf(scores);
  if (winners.length > 1) return `A tie between ${listOf(winners.map((seat) => names[seat]))}`;
  const name = names[winners[0]];
  return winners[0] === person || name === DEFAULT_NAME ? "You win!" : `${name} wins`;
}
