// Sweeps a slider from end to end by dragging its thumb, so that it shows the same frames as a finger would.

const SWEEP_MILLISECONDS = 10_000;
const LONGEST_STOP_MILLISECONDS = 700;
const SWEEP_PATIENCE_MILLISECONDS = 3000;

const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

class Sweep {
  constructor(slider) {
    this.slider = slider;
    this.start = slider.stop;
    this.last = Number(slider.input.max);
  }

  get goesOn() {
    return !this.stopped && followed === this.slider && this.slider.element.isConnected;
  }

  // Streamlit's slider follows pointer events, and counts the distance from where the thumb was taken.
  point(type, stop) {
    const { left, top, width } = this.slider.track.getBoundingClientRect();
    const place = { clientX: left + (width * stop) / this.last, clientY: top };
    const event = new PointerEvent(type, { ...place, bubbles: true, pointerId: 99, pointerType: "touch" });
    this.slider.thumb.dispatchEvent(event);
  }

  async frameAt(stop) {
    const deadline = performance.now() + SWEEP_PATIENCE_MILLISECONDS;
    while (this.slider.frames.get(stop) === undefined && this.goesOn && performance.now() < deadline) {
      this.slider.frames.aim(stop, 1);
      await sleep(30);
    }
    return this.slider.frames.get(stop);
  }

  // Whether it had any frame. A sweep that reaches the end returns to its start, and so changes nothing.
  async play() {
    const { slider } = this;
    const chart = inPage(window.previewOffer.board)?.querySelector(".ba-plot");
    if (chart?.getBoundingClientRect().bottom > innerHeight) chart.scrollIntoView({ block: "end" });
    slider.extremes = [await this.frameAt(this.last), await this.frameAt(0)].filter(Boolean);
    const pace = Math.min(SWEEP_MILLISECONDS / this.last, LONGEST_STOP_MILLISECONDS);
    let [at, shown] = [this.start, false];
    this.point("pointerdown", at);
    for (let stop = 0; stop <= this.last && this.goesOn; stop++) {
      const frame = await this.frameAt(stop);
      if (frame === undefined) break;
      if (frame === null || !this.goesOn) continue;
      shown = true;
      this.point("pointermove", (at = stop));
      await sleep(stop === this.last ? LONGEST_STOP_MILLISECONDS : pace);
    }
    if (!this.stopped) this.point("pointermove", (at = this.start));
    this.point("pointerup", at);
    slider.extremes = undefined;
    return shown || this.stopped;
  }
}

let sweep = null;

// `say` is given what the button should now read: "stop", "sweep" or "busy".
window.toggleSweep = async (key, say) => {
  if (sweep) return void (sweep.stopped = true);
  if (window.previewOffer?.sliders[key] === undefined) return;
  sweep = new Sweep(follow(key));
  say("stop");
  try {
    say((await sweep.play()) ? "sweep" : "busy");
  } finally {
    sweep = null;
  }
};
