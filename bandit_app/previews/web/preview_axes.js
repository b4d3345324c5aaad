// Keeps a board's axes still, so that it is the curves which move.

function roomFor(range, figures) {
  const lines = figures
    .flatMap(({ data }) => data)
    .filter(({ mode, yaxis }) => mode?.includes("lines") && !yaxis);
  const values = lines.flatMap(({ y }) => Array.from(unpacked(y))).filter(Number.isFinite);
  const [low, high] = [
    values.reduce((a, b) => Math.min(a, b), range[0]),
    values.reduce((a, b) => Math.max(a, b), range[1]),
  ];
  return [low, high > range[1] ? high + 0.04 * (high - low) : high];
}

// An axis that the figure or the visitor's zoom has fixed is left to them.
function holdAxes(state, extremes) {
  for (const [name, card] of state.cards) {
    const { layout } = card.plot;
    const free = Object.keys(layout ?? {}).filter(
      (axis) => /^[xy]axis/.test(axis) && layout[axis].autorange === true,
    );
    const panels = extremes.flatMap((frame) => frame.panels).filter((panel) => panel.name === name);
    const figures = panels.map(({ views }) => (views[card.view] ?? views[0])[1]);
    const held = (axis) =>
      axis === "yaxis" && layout[axis].type === "linear"
        ? roomFor(layout[axis].range, figures)
        : [...layout[axis].range];
    card.heldRanges = free.map((axis) => [axis, held(axis)]);
  }
}

function releaseAxes(state) {
  for (const card of state.cards.values()) card.heldRanges = undefined;
}
