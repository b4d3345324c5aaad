// Charts as one picture that stands alone: headings, legend, plots, notes and caption, on white.
// It is laid out at half size, so that markers and strokes double along with the type.

const PICTURE = { width: 960, height: 540, scale: 2, margin: 26, gap: 14 };
const PICTURE_FONT = "Arial, Helvetica, sans-serif"; // wherever the file is opened, one of them has these widths
const INK = "rgb(34,34,34)";
const TYPE = {
  heading: { size: 23, bold: true, mostLines: 2 },
  evidence: { size: 15, mostLines: 3 },
  title: { size: 15, bold: true, mostLines: 2 },
  legend: { size: 15, mostLines: 3 },
  note: { size: 13, grey: true, mostLines: 3 },
  narrowNote: { size: 11.5, grey: true, mostLines: 5 },
  caption: { size: 13, grey: true, mostLines: 2 },
};
const LINE_HEIGHT = 1.28;
const SWATCH = { width: 30, gap: 7 };
const SYMBOLS = {
  circle: "M10 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  diamond: "M9 0l6-6l6 6l-6 6z",
  square: "M10-5h10v10h-10z",
  bar: "M5-6h20v12h-20z",
};

function addShape(parent, tag, attributes) {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return shape;
}

function textWidth(text, { size, bold }) {
  const ruler = (textWidth.ruler ??= document.createElement("canvas").getContext("2d"));
  ruler.font = `${bold ? "bold " : ""}${size}px ${PICTURE_FONT}`;
  return ruler.measureText(text).width;
}

function wrapped(text, type, width) {
  const fits = (line) => textWidth(line, type) <= width;
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const joins = lines.length === type.mostLines || (lines.length && fits(`${lines.at(-1)} ${word}`));
    lines.push(joins ? `${lines.pop()} ${word}` : word);
  }
  return lines.map((line) => shortened(line, fits));
}

const heightOf = (lines, type) => lines.length * LINE_HEIGHT * type.size;

// Returns where the text ends.
function write(svg, lines, type, x, top) {
  const look = {
    "font-size": type.size,
    "font-weight": type.bold ? "bold" : "normal",
    fill: type.grey ? "#555" : INK,
  };
  lines.forEach(
    (line, i) =>
      (addShape(svg, "text", { x, y: top + (i * LINE_HEIGHT + 1) * type.size, ...look }).textContent = line),
  );
  return top + heightOf(lines, type);
}

function swatchOf({ type, mode = "", line, marker = {} }) {
  if (mode.includes("lines") && line?.color) {
    return {
      d: `M0 0H${SWATCH.width}`,
      stroke: line.color,
      "stroke-width": 3.5,
      "stroke-dasharray": DASHES[line.dash] || "none",
    };
  }
  const [symbol, open] = (type === "scatter" ? (marker.symbol ?? "circle") : "bar").split("-");
  const color = (marker.color ?? line?.color ?? INK).replace(
    /rgba\((.*),.*/,
    type === "scatter" ? "rgb($1)" : "$&",
  );
  return {
    d: SYMBOLS[symbol] ?? SYMBOLS.circle,
    fill: open ? "none" : color,
    stroke: open ? color : "none",
    "stroke-width": 2,
  };
}

// An entry for each name among the traces, drawn as its line if it has one. Some figures have their own legend.
function legendOf(figures) {
  const traces = figures
    .filter(({ layout }) => !layout.showlegend)
    .flatMap(({ data }) => data)
    .filter((trace) => trace.name && trace.showlegend !== false && !isBand(trace));
  const entries = new Map();
  for (const trace of traces) {
    const key = trace.legendgroup && trace.meta ? trace.legendgroup : trace.name;
    if (!entries.has(key) || (trace.meta?.label && !entries.get(key).meta?.label)) entries.set(key, trace);
  }
  return [...entries.values()].map((trace) => ({ name: traceName(trace), swatch: swatchOf(trace) }));
}

// Entries flow from left to right. Long names are cut until all fit the allowed lines.
function placedEntries(entries, width, perLine = 1) {
  const type = TYPE.legend;
  const around = SWATCH.width + SWATCH.gap + 1.5 * PICTURE.gap;
  let [x, line] = [0, 0];
  const placed = entries.map((entry) => {
    const name = shortened(entry.name, (text) => textWidth(text, type) + around <= width / perLine);
    const taken = textWidth(name, type) + around;
    if (x + taken > width) [x, line] = [0, line + 1];
    x += taken;
    return { ...entry, name, line, x: x - taken };
  });
  return line < type.mostLines || perLine > 4 ? placed : placedEntries(entries, width, perLine + 1);
}

function writeLegend(svg, entries, top, width) {
  const type = TYPE.legend;
  let bottom = top;
  for (const { name, swatch, line, x } of placedEntries(entries, width)) {
    const [left, y] = [PICTURE.margin + x, top + line * LINE_HEIGHT * type.size];
    addShape(svg, "path", {
      ...swatch,
      class: "swatch",
      transform: `translate(${left} ${y + 0.65 * type.size})`,
    });
    bottom = write(svg, [name], type, left + SWATCH.width + SWATCH.gap, y);
  }
  return bottom;
}

async function addPlot(svg, figure, { x, y, ...look }) {
  const { width, height } = look;
  const plotted = styled(figure, { ...look, family: PICTURE_FONT, color: INK });
  const source = await Plotly.toImage(plotted, { format: "svg", width, height, imageDataOnly: true });
  const plot = new DOMParser().parseFromString(printable(source), "image/svg+xml").documentElement;
  addShape(svg, "g", { transform: `translate(${x} ${y})` }).append(...plot.childNodes);
}

// `charts` have a title, a note and a figure, and stand side by side.
async function svgOf({ heading, evidence = "", charts, caption }) {
  const { width, height, scale, margin, gap } = PICTURE;
  const inner = width - 2 * margin;
  const alone = charts.length === 1;
  const svg = addShape(new DocumentFragment(), "svg", {
    width: scale * width,
    height: scale * height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": PICTURE_FONT,
  });
  addShape(svg, "rect", { width, height, fill: "#fff" });
  let top = margin - 8;
  for (const [text, type] of [
    [heading, TYPE.heading],
    [evidence, TYPE.evidence],
  ]) {
    top = write(svg, wrapped(text, type, inner), type, margin, top);
  }
  top = writeLegend(svg, legendOf(charts.map(({ figure }) => figure)), top + gap / 2, inner) + gap / 2;
  const captionLines = wrapped(caption, TYPE.caption, inner);
  const bottom = height - margin + 8 - heightOf(captionLines, TYPE.caption);
  write(svg, captionLines, TYPE.caption, margin, bottom);

  const column = (inner + gap) / charts.length - gap;
  const noteType = alone ? TYPE.note : TYPE.narrowNote;
  const titles = charts.map(({ title }) => (alone ? [] : wrapped(title, TYPE.title, column)));
  const notes = charts.map(({ note }) => wrapped(note, noteType, column));
  const plotTop = top + Math.max(...titles.map((lines) => heightOf(lines, TYPE.title)));
  const plotBottom =
    bottom - (alone ? 0 : gap / 2) - Math.max(...notes.map((lines) => heightOf(lines, noteType)));
  for (const [i, { figure }] of charts.entries()) {
    const x = margin + i * (column + gap);
    write(svg, titles[i], TYPE.title, x, top);
    const size = [15, 13, 12][charts.length - 1] ?? 11;
    await addPlot(svg, figure, {
      x,
      y: plotTop,
      width: Math.round(column),
      height: Math.round(plotBottom - plotTop - gap / 2),
      size,
    });
    write(svg, notes[i], noteType, x, plotBottom);
  }
  return new Blob([printable(new XMLSerializer().serializeToString(svg))], { type: "image/svg+xml" });
}

async function pngOf(picture) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(await svgOf(picture)) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext("2d").drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new Promise((done) => canvas.toBlob(done, "image/png"));
}
