// The page's copy of one game, and the queue that keeps what is done to it in order.

import { get, post, Refusal } from "./api.js";
import { banner, toast } from "./dialogs.js";
import { pause } from "./dom.js";
import { botName } from "./wording.js";

const [REFUSED, STALE] = [400, 409];
const RECONNECT_PAUSE = 2000;
/** How long to wait for an answer before asking again, in milliseconds. A bot may need most of a minute. */
const PATIENCE = { preview: 10_000, other: 60_000 };
const SLOW = [
  [700, "Thinking…"],
  [3000, "Still waiting for the server. A first time can take half a minute."],
];

export class Session {
  frames = [];
  seat = null;
  /** How many answers to a request for a hint have arrived. */
  hints = 0;
  /** Awaited with new frames before the game takes them up. */
  onarriving = () => {};
  onchange = () => {};
  onslow = () => {};
  onrefusal = toast;
  #queue = Promise.resolve();
  /** It is replaced when the page loses touch with the game, which drops the input that was waiting. */
  #connection = Symbol();

  constructor(id, signal) {
    Object.assign(this, { id, signal, path: `matches/${id}` });
  }

  get frame() {
    return this.frames.at(-1);
  }

  /** The name of the bot whose moves are the hints. */
  get adviser() {
    return botName(this.state.adviser);
  }

  get connected() {
    return this.#connection !== null;
  }

  get myMove() {
    return this.state.status === "yours";
  }

  /** Run a task after those before it, so that fast input is neither lost nor made to wait for an animation. */
  run(task) {
    this.#queue = this.#queue.then(() => this.signal.aborted || task()).catch((error) => this.#recover(error));
    return this.#queue;
  }

  /** As `run`, for input, which counts only if it is the person's move both now and when its place comes. */
  act(task) {
    const connection = this.#connection;
    return this.myMove && connection && this.run(() => this.myMove && connection === this.#connection && task());
  }

  /** As `act`, for input that plays what is on screen. It is dropped if a hint has taken that over in the meantime. */
  commit(task) {
    const { hints } = this;
    return this.act(() => hints === this.hints && task());
  }

  async hint() {
    const move = await this.ask("hint");
    this.hints++;
    return move;
  }

  async load(since = this.frames.length) {
    const seat = this.seat === null ? "" : `&seat=${this.seat}`;
    await this.#accept(await get(`${this.path}?since=${since}${seat}`, PATIENCE.other));
  }

  /** A request that changes the game. */
  async send(action, body = {}) {
    await this.#accept(await this.ask(action, { since: this.frames.length, ...body }));
  }

  ask(action, body = {}) {
    const timers = SLOW.map(([wait, note]) => setTimeout(() => this.onslow(note), wait));
    const patience = action === "preview" ? PATIENCE.preview : PATIENCE.other;
    const answer = post(`${this.path}/${action}`, { revision: this.state.revision, ...body }, patience);
    return answer.finally(() => timers.forEach(clearTimeout));
  }

  async #accept({ frames, since, ...state }) {
    await this.onarriving(frames);
    if (this.signal.aborted) return;
    this.state = { ...state, received: performance.now() };
    this.frames.splice(since, Infinity, ...frames);
    await this.onchange(frames.length);
  }

  async #recover(error) {
    if (this.signal.aborted) return;
    if (!(error instanceof Refusal)) return reportError(error);
    if (error.passing) return this.#reconnect(error);
    if (error.status === STALE) {
      await this.load().catch((second) => this.#recover(second));
      this.#connection = Symbol();
    }
    (error.status === REFUSED || error.status === STALE ? this.onrefusal : toast)(error.message);
  }

  /** Hold the queue and say why, until the server gives the game again. */
  async #reconnect(error) {
    const notice = banner(this.signal);
    this.#connection = null;
    while (error?.passing && !this.signal.aborted) {
      await Promise.race([notice.show(error.message, "Try again"), pause(RECONNECT_PAUSE)]);
      error = await this.load().catch((next) => next);
    }
    notice.remove();
    this.#connection = Symbol();
    if (error) await this.#recover(error);
  }
}
