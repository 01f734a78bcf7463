// A person's LUCKY turn. Cards are set out in a tray, and then laid, used to take the pile, or discarded.

import { pickLetter } from "./dialogs.js";
import { TOP } from "./lucky_draft.js";
import { moveText } from "./lucky_wording.js";
import { word } from "./pieces.js";
import { counted } from "./wording.js";

export class Turn {
  /** Whether the next card that is tapped or typed is the discard. */
  discarding = false;
  /** Counts the times that the cards have changed by other means than the person's own edits. */
  phase = 0;
  #verdict = null;
  #hinted = null;

  /** `draw` shows the turn as it stands. */
  constructor(session, table, draw) {
    Object.assign(this, { session, table, draw });
  }

  get view() {
    return this.session.frame.view;
  }

  /** The server's answer on the draft, once it has come. One on an earlier draft does not count. */
  get verdict() {
    return this.#verdict?.notation === this.draft.notation && !this.draft.missing ? this.#verdict : null;
  }

  /** The hint that the tray holds, or else its word if that is legal. */
  get move() {
    return this.#hinted ?? this.verdict?.move;
  }

  begin() {
    this.phase += 1;
    this.clear();
  }

  clear() {
    this.draft = this.table.board.newDraft();
    [this.discarding, this.#verdict, this.#hinted] = [false, null, null];
  }

  /** Show the draft at once. It is judged after any input that is waiting, so that typing is not held up. */
  show() {
    this.draw();
    if (!this.session.myMove) return;
    this.table.say(this.#message(), Boolean(this.draft.missing));
    this.session.run(async () => this.session.myMove && (await this.#judge()) && this.show());
  }

  edit(change) {
    change();
    this.#hinted = null;
    if (this.draft.items.length) this.discarding = false;
    this.show();
  }

  /** Set out the card from a source, at a place in the tray or else at its open end. */
  async pick(source, place) {
    const { draft } = this;
    const letter = draft.sources.get(source);
    if (!letter) return this.#refuse("The pile can be taken only at the start of a turn, in place of a draw.");
    if (draft.itemFrom(source)) return this.edit(() => draft.remove(draft.itemFrom(source)));
    const meaning = draft.isWild(letter) ? (await pickLetter("The wild stands for", letter)).toLowerCase() : letter;
    if (meaning) this.edit(() => draft.add({ source, meaning, named: letter }, place));
  }

  drawCard() {
    return this.view.drawn ? this.#refuse("You have already drawn or taken the pile this turn.") : this.#play("draw");
  }

  async playWord() {
    if (await this.#judge()) this.draw();
    if (this.verdict?.move) await this.#play(this.draft.notation);
    else this.#refuse(this.verdict?.plainly ?? this.#message());
  }

  discard(letter) {
    if (!this.view.drawn) return this.#refuse("Draw a card, or take the pile, before you discard.");
    if (!this.view.hand.includes(letter)) return this.#refuse(`You have no ${letter} to discard.`);
    return this.#play(`discard ${letter}`);
  }

  /** Discard the one card in the tray. If there is not one, start or stop asking for it. */
  discardOrAsk(letter = this.draft.loneCard) {
    if (letter || !this.view.drawn) return this.discard(letter);
    if (this.draft.missing && this.draft.items.length === 1) return this.#refuse(this.draft.missing);
    const asks = !this.discarding;
    this.clear();
    this.discarding = asks;
    this.show();
  }

  async hint() {
    const move = await this.session.ask("hint");
    this.begin();
    this.draft.spell(move);
    [this.#hinted, this.#verdict] = [
      move,
      this.draft.items.length > 1 ? { notation: this.draft.notation, move } : null,
    ];
    this.show();
    return move;
  }

  #play(move) {
    return this.session.send("move", { move });
  }

  #refuse(reason) {
    this.table.say(reason, true);
  }

  /** Ask the server about the draft if that is needed, and return whether it was. */
  async #judge() {
    const { notation, items, missing } = this.draft;
    if (this.verdict || missing || items.length < 2) return false;
    this.#verdict = { notation, ...(await this.session.ask("preview", { sketch: { move: notation } })) };
    return true;
  }

  #message() {
    const { draft, verdict } = this;
    const { reason } = this.#hinted ?? {};
    if (this.#hinted) return [`${this.session.adviser} `, moveText(this.#hinted), ".", reason && ` ${reason}`];
    if (draft.missing) return [draft.items.length > 1 && [word(draft.word), " cannot be played. "], draft.missing];
    if (this.discarding) return "Choose the card to discard.";
    if (draft.items.length > 1 && !verdict) return [word(draft.word), "…"];
    const judged = verdict?.move ? [word(draft.word), ` scores ${counted(verdict.move.points, "point")}.`] : null;
    const [said, swap] = [judged ?? verdict?.plainly, this.#swapNote()];
    return swap ? [said, said && " ", swap] : (said ?? this.#advice());
  }

  #swapNote() {
    const item = this.draft.replaced;
    if (!item) return null;
    const rule = item.source === TOP ? "The pile’s wild goes first" : "Wilds go in alphabetical order";
    return `${rule}, so you keep your ${item.named}.`;
  }

  #advice() {
    if (this.draft.laid) return "Add cards before or after your word.";
    return this.view.drawn
      ? "Lay or extend words, then discard a card."
      : "Draw a card, or take the pile with a word that uses its top card.";
  }
}
