// Keeps a board's axes still, so that it is the curves which move.

const UNNOTICED_OVERFLOW = 0.02; // of an axis

const shownFigure = (card, { views }) => (views[card.view] ?? views[0])[1];

// `range`, widened to all that the figures plot along this axis. Only the two main axes are widened.
function roomFor(card, axis, range, figures) {
  if (!/^[xy]axis$/.test(axis) || card.plot.layout[axis].type !== "linear") return [...range];
  const values = figures
    .flatMap(({ data }) => data)
    .flatMap((trace) => (trace[axis] ? [] : Array.from(unpacked(trace[axis[0]]) ?? [])))
    .filter(Number.isFinite);
  const low = values.reduce((a, b) => Math.min(a, b), range[0]);
  const high = values.reduce((a, b) => Math.max(a, b), range[1]);
  return [low, high > range[1] ? high + UNNOTICED_OVERFLOW * (high - low) : high];
}

// An axis that the figure or the visitor's zoom has fixed is left to them.
function holdAxes(state, extremes) {
  for (const [name, card] of state.cards) {
    const { layout } = card.plot;
    const free = Object.keys(layout ?? {}).filter(
      (axis) => /^[xy]axis/.test(axis) && layout[axis].autorange === true,
    );
    const panels = extremes.flatMap((frame) => frame.panels).filter((panel) => panel.name === name);
    const figures = panels.map((panel) => shownFigure(card, panel));
    card.heldRanges = free.map((axis) => [axis, roomFor(card, axis, layout[axis].range, figures)]);
  }
}

// A bar that is cut off at the edge would look shorter than it is, so its chart shows `text`.
function markOverflow(state, text) {
  for (const card of state.cards.values()) {
    const overflows = ([axis, range]) => {
      const [low, high] = roomFor(card, axis, range, [shownFigure(card, card.panel)]);
      return high - low > (1 + 2 * UNNOTICED_OVERFLOW) * (range[1] - range[0]);
    };
    card.plot.parentElement.dataset.overflow = card.heldRanges?.some(overflows) ? text : "";
  }
}

function releaseAxes(state) {
  for (const card of state.cards.values()) card.heldRanges = undefined;
  markOverflow(state);
}
