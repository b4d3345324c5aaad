// Draws a board (charts/board.py) with Plotly.react, so charts update in place and keep their zoom.
// All text goes in through textContent.

const NAME_END = 16; // the characters of a long name that the legend never cuts
const QUIET_MILLISECONDS = 700; // without input or new numbers, before charts out of view are drawn

function add(parent, tag, className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

function pressable(parent, pressed, onPress) {
  const button = Object.assign(add(parent, "button"), { type: "button" });
  button.addEventListener("click", onPress);
  button.setAttribute("aria-pressed", pressed);
  return button;
}

// The element's page decides fonts and colours, so one figure suits light, dark and projector.
function lookOf(plot, figure, projector) {
  const { fontFamily: family, fontSize, color } = getComputedStyle(plot);
  const labelled = projector && plot.clientWidth > 300 && figure.data.some((trace) => trace.meta?.label);
  return {
    width: plot.clientWidth,
    height: plot.clientHeight,
    family,
    size: parseFloat(fontSize),
    color,
    thick: projector,
    labelled,
  };
}

function pointsInView(plot) {
  const { xaxis, yaxis } = plot._fullLayout;
  const inView = (axis, value) => Math.abs(2 * axis.d2p(value) - axis._length) <= axis._length;
  return plot._fullData
    .filter((trace) => trace.visible === true && trace.x)
    .flatMap((trace) =>
      Array.from(trace.x).filter((x, i) => inView(xaxis, x) && inView(yaxis, trace.y?.[i] ?? i)),
    ).length;
}

// A name without the first words that another has too, so that cutting it leaves what tells them apart.
function ownPart(name, names) {
  const words = name.split(" ");
  const sharedWith = (other) => words.findIndex((word, place) => word !== other.split(" ")[place]);
  return words.slice(Math.max(0, ...names.map(sharedWith))).join(" ");
}

// Writes each line's name at its right end, pushing names apart where lines end close together.
function labelLines(card) {
  card.labels.replaceChildren();
  if (!card.labelled) return;
  const { xaxis, yaxis } = card.plot._fullLayout;
  const right = xaxis._offset + xaxis._length;
  const named = card.plot._fullData.filter((trace) => trace.visible === true && trace.meta?.label);
  const names = named.map((trace) => trace.meta.label);
  const placed = named
    .map((trace) => {
      const label = add(card.labels, "span");
      label.style.cssText = `color:${trace.line.color};left:${right + 5}px;width:${card.plot.clientWidth - right - 5}px`;
      const fits = (text) =>
        Object.assign(label, { textContent: text }).scrollHeight < label.clientHeight + 5;
      const name = trace.meta.label;
      label.textContent = fits(name) ? name : shortened(ownPart(name, names), fits);
      const last = Math.max(
        0,
        trace.x.findLastIndex((x, i) => xaxis.d2p(x) <= xaxis._length + 1 && isFinite(trace.y[i])),
      );
      const end = yaxis._offset + yaxis.d2p(trace.y[last]);
      return { label, end, height: label.offsetHeight + 3, top: end - label.offsetHeight / 2 };
    })
    .sort((a, b) => a.end - b.end);
  // Where they cannot all fit, the highest and lowest lines keep their names. The legend has the rest.
  const floor = yaxis._offset + yaxis._length + 4;
  while (placed.reduce((sum, item) => sum + item.height, 0) > floor)
    placed.splice(placed.length >> 1, 1)[0].label.remove();
  let edge = 0;
  for (const item of placed) edge = (item.top = Math.max(item.top, edge)) + item.height;
  edge = floor;
  for (const item of placed.reverse()) {
    edge = item.top = Math.min(item.top, edge - item.height);
    item.label.style.top = `${item.top}px`;
  }
}

function makeCard(state, name) {
  const element = add(state.grid, "figure", "ba-card");
  element.dataset.chart = name;
  const head = add(element, "figcaption");
  const frame = add(element, "div", "ba-frame");
  const card = {
    element,
    view: 0,
    zoomsDropped: 0,
    title: add(head, "span", "ba-title"),
    buttons: add(head, "span", "ba-views"),
    plot: add(frame, "div", "ba-plot"),
    labels: add(frame, "div", "ba-labels"),
    note: add(element, "div", "ba-note"),
  };
  card.download = addDownloadMenu(state, card, frame);
  card.observers = [
    new ResizeObserver(() => card.drawn && refresh(state, card)),
    new IntersectionObserver((changes) => {
      card.inView = changes.at(-1).isIntersecting;
      if (card.inView && outOfView.has(card)) drawCard(state, card);
    }),
  ];
  card.observers.forEach((observer) => observer.observe(card.plot));
  return card;
}

function dropCard(card) {
  card.observers.forEach((observer) => observer.disconnect());
  outOfView.delete(card);
  Plotly.purge(card.plot);
  card.element.remove();
}

function captionCard(state, card) {
  const { title, views, note, hint } = card.panel;
  card.view = Math.min(card.view, views.length - 1);
  card.title.textContent = title;
  card.plot.ariaLabel = title;
  card.download.title = card.download.ariaLabel = `${state.board.texts.download}: ${title}`;
  card.note.textContent = `${views[card.view][1].layout.meta?.note ?? note} ${hint}`.trim();
  const buttons = JSON.stringify([card.view, views.map(([name]) => name)]);
  if (buttons === card.shownButtons) return;
  card.shownButtons = buttons;
  card.buttons.replaceChildren();
  if (views.length < 2) return;
  views.forEach(([name], index) => {
    pressable(card.buttons, index === card.view, () => {
      card.view = index;
      captionCard(state, card);
      card.buttons.children[index].focus();
      drawCard(state, card);
    }).textContent = name;
  });
}

// Cards whose numbers are newer than their picture, each with its board's state. They are drawn when they
// are scrolled to, or one by one once the page is quiet, so that they never stand in a slider's way.
const outOfView = new Map();

function drawWhenQuiet(wait = QUIET_MILLISECONDS) {
  clearTimeout(drawWhenQuiet.timer);
  const [[card, state] = []] = outOfView;
  if (!card) return;
  drawWhenQuiet.timer = setTimeout(() => {
    if (outOfView.has(card)) drawCard(state, card);
    drawWhenQuiet(20);
  }, wait);
}

for (const type of ["keydown", "pointerdown", "pointerup"])
  addEventListener(type, () => drawWhenQuiet(), true);

// Printing waits for nothing, and lays the page out at the paper's width. So every card is drawn now,
// and gets a view box, by which it shrinks to fit.
addEventListener("beforeprint", () => {
  outOfView.forEach((state, card) => drawCard(state, card));
  for (const svg of document.querySelectorAll(".ba-plot .main-svg")) {
    svg.setAttribute("viewBox", `0 0 ${svg.getAttribute("width")} ${svg.getAttribute("height")}`);
  }
});
addEventListener("afterprint", () => {
  for (const svg of document.querySelectorAll(".ba-plot .main-svg")) svg.removeAttribute("viewBox");
});

function refresh(state, card) {
  if (card.inView) return drawCard(state, card);
  delete card.element.dataset.drawn;
  outOfView.set(card, state);
  drawWhenQuiet();
}

// All of a figure but its traces' points and names.
function outlineOf({ data, layout }) {
  return JSON.stringify([data.map((trace) => ({ ...trace, x: 0, y: 0, name: 0, meta: 0 })), layout]);
}

// Redraws the traces and leaves the axes alone, in half the time of Plotly.react. They are drawn as the
// transition begins; Plotly's own promise comes a frame later, and fails if another drawing takes over.
function movePoints(plot, data) {
  const instant = { mode: "immediate", frame: { duration: 0, redraw: false }, transition: { duration: 0 } };
  return new Promise((drawn) => {
    plot.once("plotly_transitioning", drawn);
    Plotly.animate(plot, { data }, instant).then(drawn, drawn);
  });
}

function drawWhole(state, { plot, heldRanges = [] }, { data, layout }) {
  for (const [axis, range] of heldRanges) layout[axis] = { ...layout[axis], range, autorange: false };
  return Plotly.react(plot, data, layout, {
    displayModeBar: TOUCH ? false : "hover",
    modeBarButtons: [["resetScale2d"]],
    displaylogo: false,
    showTips: false,
    locale: "page",
    locales: { page: { dictionary: { "Reset axes": state.board.texts.reset_zoom } } },
  });
}

async function drawCard(state, card) {
  const { plot, heldRanges } = card;
  outOfView.delete(card);
  if (!plot.clientWidth) return void (card.drawn ??= "hidden");
  const figure = card.panel.views[card.view][1];
  const look = lookOf(plot, figure, state.board.projector);
  const wanted = styled(figure, look);
  for (const trace of wanted.data) if (state.hidden.has(trace.legendgroup)) trace.visible = false;
  wanted.layout.uirevision = `${card.view}/${card.zoomsDropped}/${wanted.layout.uirevision}`;
  const [drawn, outline] = [JSON.stringify(wanted), outlineOf(wanted)];
  const axesFit = heldRanges
    ? heldRanges.every(([axis, range]) => String(range) === String(plot.layout[axis]?.range))
    : !card.drawnHeld;
  if (axesFit && drawn === card.drawn) return void (card.element.dataset.drawn = "");
  const onlyPointsMove = heldRanges && axesFit && outline === card.outline;
  const zoomedOn = card.zoomed && figure !== card.figure ? pointsInView(plot) : null;
  Object.assign(card, { drawn, outline, figure, labelled: look.labelled, drawnHeld: Boolean(heldRanges) });
  await (onlyPointsMove ? movePoints(plot, wanted.data) : drawWhole(state, card, wanted));
  // A zoom ends when new numbers take most of its points away, as a change of scale does.
  if (zoomedOn !== null && pointsInView(plot) <= zoomedOn / 4) {
    return drawCard(state, Object.assign(card, { zoomed: false, zoomsDropped: card.zoomsDropped + 1 }));
  }
  if (!card.listening) {
    card.listening = true;
    plot.on("plotly_relayout", () => labelLines(Object.assign(card, { zoomed: true })));
    plot.on(
      "plotly_click",
      ({ points }) => points[0].customdata != null && state.onPick?.(points[0].customdata),
    );
  }
  labelLines(card);
  if (!outOfView.has(card)) card.element.dataset.drawn = "";
}

function drawLegend(root, state) {
  state.legend.replaceChildren();
  const { legend } = state.board;
  // Where lines have no identity, a colour means the same line only until one comes or goes.
  const identityOf = ({ identity, color }) => identity ?? `${color}/${legend.length}`;
  const hidden = legend.filter((style) => state.hiddenIdentities.has(identityOf(style)));
  state.hiddenIdentities = new Set(hidden.map(identityOf));
  state.hidden = new Set(hidden.map(({ color }) => color)); // as traces are grouped
  for (const style of legend) {
    const { name, color, dash } = style;
    const button = pressable(state.legend, !hidden.includes(style), () => {
      state.hiddenIdentities.delete(identityOf(style)) || state.hiddenIdentities.add(identityOf(style));
      drawBoard(root, state.board, state.onPick);
    });
    button.innerHTML =
      '<svg viewBox="0 0 28 6" aria-hidden="true"><path d="M0 3H28" stroke-width="3.5"/></svg>';
    Object.assign(button.querySelector("path").style, { stroke: color, strokeDasharray: DASHES[dash] });
    const [label, characters] = [add(button, "span"), [...name]];
    add(label, "span").textContent = characters.slice(0, -NAME_END).join("");
    add(label, "span").textContent = characters.slice(-NAME_END).join("");
    button.title = button.ariaLabel = name;
  }
}

function makeBoard(root) {
  const head = add(root, "div", "ba-head");
  const state = {
    legend: add(head, "div", "ba-legend"),
    grid: add(root, "div", "ba-grid"),
    cards: new Map(),
    hiddenIdentities: new Set(),
  };
  state.problem = Object.assign(add(root, "div", "ba-problem"), { ariaLive: "assertive" });
  state.slide = addSlideButton(state, head);
  return state;
}

async function drawBoard(root, board, onPick) {
  const state = Object.assign((root.board ??= makeBoard(root)), { board, onPick });
  Object.assign(state.slide, {
    hidden: board.panels.length < 2,
    title: board.texts.all_png,
  }).lastChild.textContent = board.texts.slide;
  state.grid.dataset.panels = board.panels.length;
  drawLegend(root, state);
  const names = board.panels.map((panel) => panel.name);
  if (String(names) !== String([...state.cards.keys()])) {
    state.cards.forEach(dropCard);
    state.cards = new Map(names.map((name) => [name, makeCard(state, name)]));
  }
  for (const panel of board.panels) captionCard(state, Object.assign(state.cards.get(panel.name), { panel }));
  await Promise.all([...state.cards.values()].map((card) => refresh(state, card)));
}

function clearBoard(root) {
  root.board?.cards.forEach(dropCard);
  root.board = undefined;
  root.replaceChildren();
}
