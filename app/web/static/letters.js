// The alphabet of the game on screen, and which of its letters a key stands for.

const SPELLED_OUT = { Æ: "AE", Œ: "OE", Ø: "O", Ł: "L" };

export let alphabet = [];
export const useAlphabet = (letters) => (alphabet = [...letters]);

export const isLower = (letter) => letter !== letter.toUpperCase();

/** The capitals that a key press types. A letter that the alphabet lacks loses its accent, and ß becomes SS. */
export function typedLetters(event) {
  const { key, ctrlKey, altKey, metaKey } = event;
  // Letters beyond A-Z are often typed with Option, or with AltGr, which Windows reports as Ctrl and Alt.
  const shortcut = metaKey || (altKey ? /^[a-z]$/i.test(key) : ctrlKey);
  if (shortcut || !/^\p{L}$/u.test(key)) return [];
  const capital = key.toUpperCase();
  if (alphabet.includes(capital)) return [capital];
  return [...(SPELLED_OUT[capital] ?? capital.normalize("NFD").replace(/\p{M}/gu, ""))];
}
