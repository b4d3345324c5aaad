// Each strategy's regret over the whole run, with the scrubber laid over it.

function addShape(parent, tag, attributes) {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return shape;
}

// Returns the scrubber, a range input whose steps count from 1.
function addTimeline(parent, t, data, opening) {
  const timeline = add(parent, "div", "ba-replay-timeline");
  const top = Math.max(...opening.map((recording) => recording.regret.at(-1)));
  const x = (step) => (100 * step) / Math.max(data.steps - 1, 1);
  const chart = addShape(timeline, "svg", {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": true,
  });
  for (const step of data.marked_changes)
    addShape(chart, "path", { d: `M${x(step)} 0V100`, class: "ba-replay-change" });
  opening.forEach((recording, side) => {
    const points = Array.from(
      recording.step,
      (step, i) => `${x(step)},${97 - (94 * recording.regret[i]) / (top || 1)}`,
    );
    addShape(chart, "polyline", { points: points.join(" "), stroke: data.styles[side].color });
  });
  add(
    timeline,
    "span",
    "",
    t(data.marked_changes.length ? "timeline_with_changes" : "timeline", { top: t.amount(top, 3) }),
  );
  return Object.assign(add(timeline, "input"), {
    type: "range",
    min: 1,
    max: data.steps,
    ariaLabel: t("scrub"),
  });
}
