// Requests to the server. One that gets no answer is sent again.

import { pause } from "./dom.js";

const RETRY_PAUSES = [150, 500, 1500];

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** The server could not be reached or broke down, so the same request may yet work. */
  get passing() {
    return this.status === 0 || this.status >= 500;
  }
}

async function attempt(path, { patience, ...options }) {
  const silence = () => new Refusal("The server does not answer. Is wordzoo play still running?", 0);
  const giveUp = new AbortController();
  if (patience) setTimeout(() => giveUp.abort(), patience);
  const response = await fetch(`api/${path}`, { ...options, signal: giveUp.signal }).catch(() => null);
  if (!response) throw silence();
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer ?? Promise.reject(silence());
  throw new Refusal(answer?.error ?? "The server failed. Its terminal says why.", response.status);
}

async function request(path, options) {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt(path, options);
    } catch (error) {
      if (!error.passing || tries === RETRY_PAUSES.length) throw error;
      await pause(RETRY_PAUSES[tries]);
    }
  }
}

/** With `patience`, in milliseconds, a request that takes longer counts as unanswered. */
export const get = (path, patience) => request(path, { patience });

export const upload = (path, file) => request(path, { method: "POST", body: file });

/** The key lets the server know a repeat, if the first try arrived and only its answer was lost. */
export function post(path, body = {}, patience) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": crypto.randomUUID() };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), patience });
}
