// The replay's player. It animates on its own, and tells the server only where it rests and what it lacks.

const SPEEDS = [1, 2, 5, 10, 30, 100, 300, 1000, 3000, 10000, 30000, 100000]; // steps per second
const FASTEST_EXACT = 100; // faster playback shows whichever steps are at hand, and fetches none
const REST_MILLISECONDS = 500;

class Playback {
  step = 0;
  playing = false;

  constructor() {
    // It captures, so that the step reaches the server no later than the tap that asks for a link.
    addEventListener("click", ({ target }) => target.closest(".st-key-share button") && this.hold(), true);
  }

  async receive(root, data, report) {
    const arrival = (this.arrival = Symbol());
    const known = this.recorded?.identity === data.identity;
    const [opening, stretch] = await Promise.all(
      [known ? [] : data.opening, data.stretch].map((recordings) =>
        Promise.all(recordings.map(unpackRecording)),
      ),
    );
    if (arrival !== this.arrival) return;
    if (!known) this.recorded = new Recordings(data.identity, data.stretch_length, opening);
    if (stretch.length) this.recorded.keep(stretch);
    if (!known || this.recorded.hasStretch(this.asked)) this.asked = null;
    if (String(data.cue) !== this.cue) {
      const [, step, speed] = data.cue;
      Object.assign(this, { cue: String(data.cue), step: step - 1, speed, playing: false });
      this.reported = this.place();
    }
    this.step = Math.min(this.step, data.steps - 1);
    const look = JSON.stringify([data.identity, data.texts, data.styles, data.arms, this.cue]);
    const rebuild = root !== this.root || look !== this.look;
    Object.assign(this, { root, data, report, look, t: textsFrom(data.texts) });
    if (rebuild) this.build();
    this.draw();
  }

  build() {
    const { root, data, t } = this;
    root.replaceChildren();
    root.removeEventListener("keydown", root.keyListener);
    root.addEventListener("keydown", (root.keyListener = (event) => this.onKey(event)));
    this.buildTransport(add(root, "div", "ba-replay-transport"));
    const samples = this.recorded.framesAt(0);
    const sides = add(root, "div", "ba-replay-sides");
    const rows = samples[0].shown.length;
    const longest = (texts) => Math.max(...texts.map((text) => text.length));
    const figures = [
      t.number(data.steps),
      ...Array.from(samples[0].mean, (mean) => t.number(mean, data.decimals)),
    ];
    sides.style.cssText = `--rows:${rows};--name-length:${longest(data.arms)};--figure-length:${longest(figures)}`;
    this.panels = data.styles.map((style, side) => new StrategyView(sides, t, data, style, samples[side]));
    this.axis = null;
    const key = add(root, "div", "ba-replay-key");
    const has = (name) => samples.some((sample) => sample[name]);
    const marks = {
      mean: "mean",
      estimate: "estimate",
      bonus: "band",
      posterior_sd: "band",
      draw: "draw",
      best: "best",
    };
    for (const [name, mark] of Object.entries(marks).filter(([name]) => has(name))) {
      add(key, "span", "", t(`key.${name}`)).prepend(add(key, "i", `ba-mark-${mark}`));
    }
    add(
      key,
      "span",
      "",
      t(rows < data.arms.length ? "key.some_arms" : "key.moment", { rows, arms: t.number(data.arms.length) }),
    );
    this.status = add(key, "span", "ba-replay-status");
  }

  buildTransport(bar) {
    const { data, t } = this;
    const buttons = add(bar, "div", "ba-replay-buttons");
    const stepper = (name, by) => {
      const button = addButton(buttons, `ba-replay-${name}`, "", () => this.goTo(this.step + by));
      button.title = button.ariaLabel = t(name);
    };
    stepper("back", -1);
    this.toggle = addButton(buttons, "ba-replay-toggle", "", () =>
      this.playing ? this.pause() : this.play(),
    );
    stepper("forward", 1);
    const speeds = Object.assign(add(buttons, "select"), { ariaLabel: t("speed") });
    const offered = new Set([...SPEEDS.filter((speed) => speed <= Math.max(data.steps / 3, 10)), this.speed]);
    for (const speed of [...offered].sort((a, b) => a - b)) {
      speeds.add(new Option(t("per_second", { count: t.number(speed) }), speed, false, speed === this.speed));
    }
    speeds.addEventListener("change", () => {
      this.speed = Number(speeds.value);
      this.draw();
    });
    const counter = add(bar, "label", "ba-replay-counter", t("step"));
    this.counter = Object.assign(add(counter, "input"), {
      type: "number",
      min: 1,
      max: data.steps,
      ariaLabel: t("step"),
    });
    this.counter.style.width = `${String(data.steps).length + 2}ch`;
    this.counter.addEventListener("focus", () => this.pause());
    this.counter.addEventListener("change", () =>
      this.goTo(this.counter.value ? Math.round(this.counter.value) - 1 : this.step),
    );
    add(counter, "span", "", t("of", { steps: t.number(data.steps) }));
    this.scrubber = addTimeline(bar, t, data, this.recorded.opening);
    this.scrubber.addEventListener("input", () =>
      this.goTo(this.recorded.framesAt(this.scrubber.value - 1)[0].step),
    );
  }

  onKey(event) {
    if (event.target.matches("select, [type=number]") || event.altKey || event.metaKey) return;
    const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (by) this.goTo(this.step + by);
    else if (event.key === " " && event.target === this.scrubber) this.toggle.click();
    else return;
    event.preventDefault();
  }

  goTo(step) {
    this.step = Math.min(Math.max(step, 0), this.data.steps - 1);
    this.counter.value = this.step + 1;
    this.playing = false;
    this.draw();
  }

  pause() {
    if (this.playing) this.goTo(this.recorded.framesAt(this.step)[0].step);
  }

  hold() {
    if (!this.root?.isConnected) return;
    this.pause();
    if (this.place() !== this.reported) this.send(this.asked ?? 0);
  }

  play() {
    if (this.step === this.data.steps - 1) this.step = 0;
    const playing = (this.playing = Symbol());
    let [before, owed] = [performance.now(), 0];
    const tick = () => {
      if (!this.root.isConnected) this.playing = false;
      if (this.playing !== playing) return;
      const now = performance.now();
      owed += (Math.min(now - before, 250) / 1000) * this.speed; // a hidden tab does not leap ahead
      before = now;
      if (owed >= 1 && (!this.waiting || this.speed > FASTEST_EXACT)) {
        this.step = Math.min(this.step + Math.floor(owed), this.data.steps - 1);
        if (this.step === this.data.steps - 1) this.playing = false;
        this.draw();
      }
      owed %= 1;
      requestAnimationFrame(tick);
    };
    this.draw();
    requestAnimationFrame(tick);
  }

  draw() {
    const { data, t } = this;
    const frames = this.recorded.framesAt(this.step);
    const shown = frames[0].step;
    const exact = !this.playing || this.speed <= FASTEST_EXACT;
    this.waiting = exact && shown !== this.step;
    this.axis = fittedAxis(this.axis, frames, data.bernoulli);
    this.panels.forEach((panel, side) => panel.draw(frames[side], this.axis));
    setText(this.toggle, t(this.playing ? "pause" : "play"));
    this.scrubber.value = this.step + 1;
    if (document.activeElement !== this.counter) this.counter.value = (exact ? this.step : shown) + 1;
    this.root.dataset.step = shown + 1;
    this.root.ariaBusy = this.waiting;
    setText(this.status, this.statusText(shown));
    this.keepServerInformed(exact);
  }

  statusText(step) {
    const { data, t } = this;
    if (this.waiting) return t("fetching", { step: t.number(this.step + 1) });
    const told = Math.max(step - (step % data.batch) - data.delay, 0);
    const changed = data.changes.findLast((change) => change <= step);
    const shuffled = data.shuffle_every ? step - (step % data.shuffle_every) : 0;
    return [
      (data.batch > 1 || data.delay > 0) && (told ? t("told", { step: t.number(told) }) : t("told_nothing")),
      changed && t("changed", { step: t.number(changed + 1) }),
      step < data.score_from && t("unscored", { step: t.number(data.score_from + 1) }),
      shuffled && t("shuffled", { step: t.number(shuffled + 1) }),
    ]
      .filter(Boolean)
      .join(" ");
  }

  place() {
    return `${this.step}/${this.speed}`;
  }

  send(stretch) {
    clearTimeout(this.resting);
    if (!this.root.isConnected) return;
    [this.asked, this.reported] = [stretch || null, this.place()];
    this.report({ step: this.step + 1, speed: this.speed, stretch });
  }

  // Playback asks for a stretch some seconds before it gets there. A report would restart the server's
  // work on a stretch, so none is sent until that has arrived.
  keepServerInformed(exact) {
    const { recorded } = this;
    const ahead = Math.min(
      this.step + Math.min(10 * this.speed, recorded.stretchLength),
      this.data.steps - 1,
    );
    const needed = this.waiting ? [this.step] : this.playing && exact ? [this.step, ahead] : [];
    const lacking = needed
      .map((step) => recorded.stretchOf(step))
      .find((stretch) => !recorded.hasStretch(stretch));
    clearTimeout(this.resting);
    if (lacking) {
      if (lacking !== this.asked) this.send(lacking);
    } else if (!this.playing && this.place() !== this.reported) {
      this.resting = setTimeout(() => this.send(0), REST_MILLISECONDS);
    }
  }
}

// The player outlives its element, so that it keeps its place when Streamlit mounts it afresh.
export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ba-replay") ?? add(parentElement, "div", "ba-replay");
  (window.replayPlayback ??= new Playback()).receive(root, data, (report) =>
    setTriggerValue("report", report),
  );
}
