// Draws a board (charts/board.py) with Plotly.react, so charts update in place and keep their zoom.
// All text goes in through textContent.

const DASHES = { solid: "", dash: "7 4", dot: "2 3", dashdot: "7 3 2 3", longdash: "12 4", longdashdot: "12 3 2 3" };
const TOUCH = matchMedia("(pointer: coarse)").matches;
const GRID = "rgba(140,140,140,0.2)";

function add(parent, tag, className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

const pause = () => new Promise((resume) => setTimeout(resume));
const painted = () => new Promise(requestAnimationFrame).then(pause);
// Unlike a timer, this does not spend a frame at every turn. Safari lacks it.
const yieldToInput = () => window.scheduler?.yield?.() ?? pause();

function pressable(parent, pressed, onclick) {
  const button = Object.assign(add(parent, "button"), { type: "button", onclick });
  button.setAttribute("aria-pressed", pressed);
  return button;
}

// The element's page decides fonts and colours, so one figure suits light, dark and projector.
function styled(figure, plot, state) {
  const style = getComputedStyle(plot);
  const size = parseFloat(style.fontSize);
  const dark = Number(style.color.match(/[\d.]+/)[0]) > 128;
  const projector = state.board.projector;
  const data = figure.data.map((trace) => ({
    ...structuredClone(trace),
    ...(state.hidden.has(trace.legendgroup) && { visible: false }),
  }));
  const labelled = projector && plot.clientWidth > 300 && data.some((trace) => trace.meta?.label);
  const axis = {
    automargin: true, gridcolor: GRID, zerolinecolor: "rgba(140,140,140,0.55)", exponentformat: "power",
    minexponent: 7, separatethousands: true, title: { standoff: 0.65 * size, font: { size } }, tickangle: 0, ticklabelstandoff: 3,
  };
  const template = {
    data: { scatter: [{ line: { width: size * (projector ? 0.27 : 0.175) } }] },
    layout: {
      font: { family: style.fontFamily, size, color: style.color },
      paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)",
      xaxis: { ...axis, nticks: Math.max(3, Math.round((plot.clientWidth - (labelled ? 6 * size : 0)) / (5.5 * size))) },
      yaxis: axis,
      margin: { l: 8, r: labelled ? 6.2 * size : 1.4 * size, t: 8, b: 8 },
      showlegend: false,
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal" },
      hoverlabel: { bgcolor: dark ? "#262730" : "#fff", namelength: -1, font: { size, color: style.color } },
      modebar: { bgcolor: "rgba(0,0,0,0)", color: "#8C8C8C", activecolor: style.color },
      dragmode: TOUCH ? false : "zoom", // a thumb must scroll the page
    },
  };
  const layout = { ...structuredClone(figure.layout), template, width: plot.clientWidth, height: plot.clientHeight };
  return { data, layout, labelled };
}

// Writes each line's name at its right end, pushing names apart where lines end close together.
function labelLines(card) {
  card.labels.replaceChildren();
  if (!card.labelled) return;
  const { xaxis, yaxis } = card.plot._fullLayout;
  const right = xaxis._offset + xaxis._length;
  const placed = card.plot._fullData.filter((trace) => trace.visible === true && trace.meta?.label).map((trace) => {
    const label = add(card.labels, "span");
    label.textContent = trace.meta.label;
    label.style.cssText = `color:${trace.line.color};left:${right + 5}px;width:${card.plot.clientWidth - right - 5}px`;
    const last = Math.max(0, trace.x.findLastIndex((x, i) => xaxis.d2p(x) <= xaxis._length + 1 && isFinite(trace.y[i])));
    const end = yaxis._offset + yaxis.d2p(trace.y[last]);
    return { label, end, height: label.offsetHeight + 3, top: end - label.offsetHeight / 2 };
  }).sort((a, b) => a.end - b.end);
  // Where they cannot all fit, the highest and lowest lines keep their names. The legend has the rest.
  const floor = yaxis._offset + yaxis._length + 4;
  while (placed.reduce((sum, item) => sum + item.height, 0) > floor) placed.splice(placed.length >> 1, 1)[0].label.remove();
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
    element, view: 0, title: add(head, "span", "ba-title"), buttons: add(head, "span", "ba-views"),
    plot: add(frame, "div", "ba-plot"), labels: add(frame, "div", "ba-labels"), note: add(element, "div", "ba-note"),
  };
  card.observer = new ResizeObserver(() => card.drawn && drawCard(state, card));
  card.observer.observe(card.plot);
  return card;
}

function dropCard(card) {
  card.observer.disconnect();
  Plotly.purge(card.plot);
  card.element.remove();
}

function captionCard(state, card) {
  const { title, views, note } = card.panel;
  card.view = Math.min(card.view, views.length - 1);
  card.title.textContent = title;
  card.plot.ariaLabel = title;
  card.note.textContent = views[card.view][1].layout.meta?.note ?? note;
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

async function drawCard(state, card) {
  const { plot } = card;
  if (!plot.clientWidth) return void (card.drawn ??= "hidden");
  const figure = card.panel.views[card.view][1];
  const { data, layout, labelled } = styled(figure, plot, state);
  layout.uirevision = `${card.view}/${layout.uirevision}`;
  const drawn = JSON.stringify([data, layout]);
  if (drawn === card.drawn) return;
  Object.assign(card, { drawn, labelled });
  await Plotly.react(plot, data, layout, {
    displayModeBar: TOUCH ? false : "hover", modeBarButtons: [["resetScale2d", "toImage"]],
    displaylogo: false, showTips: false, locale: "page", locales: { page: { dictionary: figure.words } },
  });
  if (!card.listening) {
    card.listening = true;
    plot.on("plotly_relayout", () => labelLines(card));
    plot.on("plotly_click", ({ points }) => points[0].customdata != null && state.onPick?.(points[0].customdata));
  }
  labelLines(card);
  card.element.dataset.drawn = Number(card.element.dataset.drawn ?? 0) + 1;
}

function drawLegend(root, state) {
  state.legend.replaceChildren();
  for (const color of state.hidden) if (!state.board.legend.some((style) => style.color === color)) state.hidden.delete(color);
  for (const { name, color, dash } of state.board.legend) {
    const button = pressable(state.legend, !state.hidden.has(color), () => {
      state.hidden.delete(color) || state.hidden.add(color);
      drawBoard(root, state.board, state.onPick);
    });
    button.innerHTML = '<svg viewBox="0 0 28 6" aria-hidden="true"><path d="M0 3H28" stroke-width="3.5"/></svg>';
    Object.assign(button.querySelector("path").style, { stroke: color, strokeDasharray: DASHES[dash] });
    add(button, "span").textContent = name;
  }
}

async function drawBoard(root, board, onPick) {
  const state = (root.board ??= {
    legend: add(root, "div", "ba-legend"), grid: add(root, "div", "ba-grid"), cards: new Map(), hidden: new Set(),
  });
  Object.assign(state, { board, onPick });
  state.grid.dataset.panels = board.panels.length;
  drawLegend(root, state);
  const names = board.panels.map((panel) => panel.name);
  if (String(names) !== String([...state.cards.keys()])) {
    state.cards.forEach(dropCard);
    state.cards = new Map(names.map((name) => [name, makeCard(state, name)]));
  }
  for (const panel of board.panels) captionCard(state, Object.assign(state.cards.get(panel.name), { panel }));
  const cards = [...state.cards.values()];
  const below = cards.filter((card) => card.plot.getBoundingClientRect().top > innerHeight);
  await Promise.all(cards.filter((card) => !below.includes(card)).map((card) => drawCard(state, card)));
  if (!below.length) return;
  // Charts below the fold let the visible ones be painted, then take turns, so the page stays responsive.
  await painted();
  for (const card of below) {
    const draw = () => root.board?.board === board && drawCard(state, card).then(yieldToInput);
    window.belowTheFold = Promise.resolve(window.belowTheFold).then(draw).catch(reportError);
  }
  await window.belowTheFold;
}

function clearBoard(root) {
  root.board?.cards.forEach(dropCard);
  root.board = undefined;
  root.replaceChildren();
}
