// Makes the first screen follow a slider's thumb. ui/previews.py offers the sliders, through preview_offer.js.
// Streamlit tells the server only on release, and that answer then takes the preview's place.

const LONGEST_LAG_MILLISECONDS = 500; // then the page's own picture returns, until the thumb's frame is there
const REST_MILLISECONDS = 180; // without a move, after which the thumb has stopped

class FollowedSlider {
  direction = 0;

  constructor(key, element) {
    Object.assign(this, { key, element, input: element.querySelector("input[type=range]") });
    this.stop = this.drawnStop = this.input.valueAsNumber;
    this.forgetFrames();
    this.observer = new MutationObserver(() => this.moved());
    this.observer.observe(this.input, { attributeFilter: ["aria-valuetext"] });
  }

  forgetFrames() {
    this.frames?.want([]);
    this.frames = new Frames(this.address, Number(this.input.max) + 1, {
      onArrival: () => this.update(),
      stillWanted: () => this.held,
    });
  }

  get address() {
    return `${window.previewOffer.address}/${encodeURIComponent(this.key)}`;
  }

  get ownStop() {
    return window.previewOffer?.sliders[this.key];
  }

  get thumb() {
    return this.input.closest("[data-rac]");
  }

  get track() {
    return this.thumb.parentElement;
  }

  stopAt(x) {
    const { left, width } = this.track.getBoundingClientRect();
    return Math.round(Math.min(Math.max((x - left) / width, 0), 1) * this.input.max);
  }

  expect(stop, direction) {
    if (stop === this.ownStop) this.frames.surround(stop, direction);
    else this.frames.aim(stop, direction);
  }

  moved() {
    if (this.input.valueAsNumber === this.stop) return;
    const distance = this.input.valueAsNumber - this.stop;
    Object.assign(this, { direction: Math.sign(distance), stop: this.input.valueAsNumber });
    const aim = () => followed === this && this.frames.aim(this.stop, this.direction);
    clearTimeout(this.resting);
    if (this.held && Math.abs(distance) <= STOPS_PER_REQUEST) {
      this.frames.lead(this.stop, this.direction);
      this.resting = setTimeout(aim, REST_MILLISECONDS);
    } else aim();
    this.update();
  }

  // The page has run again. The frames still hold if this slider is all that changed.
  offered() {
    const offer = window.previewOffer;
    if (this.ownStop === undefined || !this.element.isConnected) return follow(null);
    if (offer.scene !== this.scene && this.frames.get(this.ownStop)?.preview.scene !== offer.scene)
      this.forgetFrames();
    this.frames.address = this.address;
    this.scene = offer.scene;
    this.update();
  }

  async update() {
    if (this.drawing || followed !== this) return;
    const atRest = this.stop === this.ownStop && !this.held;
    const stop = atRest ? undefined : this.nearestWithFrame();
    if (atRest || stop === this.stop) this.lagging = clearTimeout(this.lagging);
    else this.lagging ??= setTimeout(() => this.endPreview(), LONGEST_LAG_MILLISECONDS);
    if (atRest) this.endPreview();
    else if (stop !== undefined && this.frames.get(stop) !== this.screen?.frame) await this.draw(stop);
  }

  // The thumb's stop or, while it runs ahead of its frames, the closest one on the way there.
  nearestWithFrame() {
    const back = Math.sign(this.drawnStop - this.stop);
    for (let stop = this.stop; ; stop += back) {
      if (this.frames.get(stop) && (stop === this.stop || (this.screen && stop !== this.drawnStop)))
        return stop;
      if (stop === this.drawnStop) return undefined;
    }
  }

  async draw(stop) {
    const root = inPage(window.previewOffer.board)?.querySelector(".ba-board");
    if (!root?.board) return;
    this.screen ??= new PreviewScreen(root, this.extremes);
    Object.assign(this, { drawing: true, drawnStop: stop, lagging: clearTimeout(this.lagging) });
    try {
      await this.screen.show(this.frames.get(stop), this.element.querySelector("label").textContent);
      await new Promise(requestAnimationFrame);
    } finally {
      this.drawing = false;
    }
    this.update();
  }

  endPreview() {
    this.screen?.end(window.previewOffer?.scene);
    Object.assign(this, {
      screen: undefined,
      drawnStop: this.ownStop ?? this.stop,
      lagging: clearTimeout(this.lagging),
    });
  }

  leave() {
    this.observer.disconnect();
    this.frames.want([]);
    this.endPreview();
  }
}

let followed = null;

function follow(key) {
  if (followed?.key === key && followed.element.isConnected) return followed;
  followed?.leave();
  followed = key && Object.assign(new FollowedSlider(key, inPage(key)), { scene: window.previewOffer.scene });
  return followed;
}

const offeredKeyOf = (target) =>
  Object.keys(window.previewOffer?.sliders ?? {}).find((key) => inPage(key)?.contains(target));

// A touch or the focus fetches the stops around the thumb. A mouse fetches the one that a click would choose.
function touched({ type, target }) {
  const key = offeredKeyOf(target);
  if (!key) return;
  const slider = follow(key);
  slider.held ||= type === "pointerdown";
  if (type === "pointerdown" ? slider.thumb.contains(target) : !slider.held)
    slider.expect(slider.stop, slider.direction);
}

function hovered({ target, clientX, pointerType, buttons }) {
  const key = pointerType === "mouse" && !buttons && !followed?.screen && offeredKeyOf(target);
  if (key) follow(key).expect(followed.stopAt(clientX), 0);
}

function released() {
  if (followed?.held) Object.assign(followed, { held: false }).update();
}

for (const type of ["pointerdown", "focusin", "keydown"]) addEventListener(type, touched, true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, released, true);
addEventListener("pointermove", hovered, true);
addEventListener("previewoffer", () => followed?.offered());
