// One slider's frames: the first screen at each of its stops, fetched from previews/route.py.

const STOPS_AHEAD = 8;
const STOPS_BEHIND = 2;
const STOPS_PER_REQUEST = 3; // they share the world's random draws
const SLOW_MILLISECONDS = 1500;
const FIRST_PAUSE_MILLISECONDS = 500;
const LONGEST_PAUSE_MILLISECONDS = 8000;

const beyond = (stop, step, count) => Array.from({ length: count }, (_, far) => stop + step * (far + 1));

class Frames {
  frames = new Map(); // by stop. Null means that the stop has no preview.
  requested = new Set();
  requests = 0;
  wanted = [];
  failures = 0;
  pausedUntil = 0;

  constructor(address, stops, { onArrival, stillWanted }) {
    Object.assign(this, { address, stops, onArrival, stillWanted });
  }

  get(stop) {
    return this.frames.get(stop);
  }

  // Nearest first, and mostly in `direction`, which is -1, 0 or 1.
  neighbours(stop, direction) {
    const [ahead, behind] = direction ? [STOPS_AHEAD, STOPS_BEHIND] : [STOPS_BEHIND + 1, STOPS_BEHIND + 1];
    const stops = [...beyond(stop, direction || 1, ahead), ...beyond(stop, -direction || -1, behind)];
    return direction ? stops : stops.sort((a, b) => Math.abs(a - stop) - Math.abs(b - stop));
  }

  // For a stop that somebody is waiting to see.
  aim(stop, direction) {
    this.want([stop, ...this.neighbours(stop, direction)]);
  }

  // For a thumb that is about to leave the stop on screen.
  surround(stop, direction) {
    this.want(this.neighbours(stop, direction), false);
  }

  // For a thumb that keeps moving. Its own stop would arrive after it has left, so the next ones come first.
  lead(stop, direction) {
    this.want(beyond(stop, direction, STOPS_AHEAD), false);
  }

  want(stops, firstIsAwaited = true) {
    this.firstIsAwaited = firstIsAwaited;
    this.wanted = stops.filter((stop) => stop >= 0 && stop < this.stops);
    this.fetchNext();
  }

  // A stop that is needed soon travels alone. One that somebody is waiting for need not wait for a request
  // under way.
  fetchNext() {
    if (performance.now() < this.pausedUntil) return;
    const missing = this.wanted.filter((stop) => !this.frames.has(stop) && !this.requested.has(stop));
    const inHand = this.wanted.indexOf(missing[0]);
    if (missing.length && this.requests < (this.firstIsAwaited && inHand ? 1 : 2))
      this.fetch(missing.slice(0, Math.min(Math.max(inHand, 1), STOPS_PER_REQUEST)));
  }

  async fetch(stops) {
    this.requests += 1;
    for (const stop of stops) this.requested.add(stop);
    try {
      const signal = AbortSignal.timeout(SLOW_MILLISECONDS);
      const answer = await fetch(`${this.address}?stops=${stops}`, { signal });
      if (answer.status === 200) await this.keep(stops, answer);
      else this.pause();
    } catch {
      this.pause(); // the page works without previews
    }
    this.requests -= 1;
    for (const stop of stops) this.requested.delete(stop);
    this.onArrival();
    // After the picture, so that the next simulation does not take the core that draws it.
    requestAnimationFrame(() => setTimeout(() => this.fetchNext()));
  }

  async keep(stops, answer) {
    this.failures = 0;
    const sizes = answer.headers.get("Frame-Sizes").split(",").map(Number);
    let rest = new Uint8Array(await answer.arrayBuffer());
    for (const [place, size] of sizes.entries()) {
      this.frames.set(stops[place], size ? await decodedBoard(rest.subarray(0, size)) : null);
      rest = rest.subarray(size);
    }
  }

  // Longer after each failure in a row, so that a slow link or a busy server is soon left alone.
  pause() {
    const milliseconds = Math.min(
      FIRST_PAUSE_MILLISECONDS * 2 ** this.failures++,
      LONGEST_PAUSE_MILLISECONDS,
    );
    this.pausedUntil = performance.now() + milliseconds;
    setTimeout(() => this.stillWanted() && this.fetchNext(), milliseconds + 10);
  }
}
