// What the board, its pictures and its tables share: a figure's look, names and numbers.

const DASHES = {
  solid: "",
  dash: "7 4",
  dot: "2 3",
  dashdot: "7 3 2 3",
  longdash: "12 4",
  longdashdot: "12 3 2 3",
};
const TOUCH = matchMedia("(pointer: coarse)").matches;
const GRID = "rgba(140,140,140,0.2)";

// A figure for Plotly. `look` has its width and height, its text's family, size and color, and two flags:
// `thick` lines, and `labelled` ones, which need room for a name at their right end.
function styled(figure, look) {
  const { width, height, family, size, color, thick, labelled } = look;
  const dark = Number(color.match(/[\d.]+/)[0]) > 128;
  const axis = {
    automargin: true,
    gridcolor: GRID,
    zerolinecolor: "rgba(140,140,140,0.55)",
    exponentformat: "power",
    minexponent: 7,
    separatethousands: true,
    title: { standoff: 0.65 * size, font: { size } },
    tickangle: 0,
    ticklabelstandoff: 3,
  };
  const template = {
    data: {
      scatter: [{ line: { width: size * (thick ? 0.27 : 0.175) } }],
      bar: [{ insidetextfont: { color } }],
    },
    layout: {
      font: { family, size, color },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      xaxis: { ...axis, nticks: Math.max(3, Math.round((width - (labelled ? 6 * size : 0)) / (5.5 * size))) },
      yaxis: axis,
      margin: { l: 8, r: labelled ? 6.2 * size : 1.4 * size, t: 8, b: 8 },
      showlegend: false,
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal" },
      hoverlabel: { bgcolor: dark ? "#262730" : "#fff", namelength: -1, font: { size, color } },
      modebar: { bgcolor: "rgba(0,0,0,0)", color: "#8C8C8C", activecolor: color },
      dragmode: TOUCH ? false : "zoom", // a thumb must scroll the page
    },
  };
  return {
    data: structuredClone(figure.data),
    layout: { ...structuredClone(figure.layout), template, width, height },
  };
}

// The reverse of figure.packed. A plain list stays as it is.
function unpacked(values) {
  if (!values?.bdata) return values;
  const bytes = Uint8Array.from(atob(values.bdata), (character) => character.charCodeAt(0));
  return new (values.dtype === "f4" ? Float32Array : Float64Array)(bytes.buffer);
}

// The reverse of figure.literal, without any tags that were put around it.
function plainText(markup = "") {
  return new DOMParser().parseFromString(String(markup).replaceAll("<br>", " "), "text/html").body
    .textContent;
}

const traceName = (trace) => trace.meta?.label ?? trace.meta?.name ?? plainText(trace.name);
const isBand = (trace) => trace.mode === "none";

// As much of `text` as `fits`. It is cut in the middle, because similar names usually differ at their ends.
function shortened(text, fits) {
  const characters = [...text];
  let short = text;
  for (let kept = characters.length >> 1; kept > 1 && !fits(short); kept = Math.floor(0.93 * kept)) {
    short = [...characters.slice(0, kept), "…", ...characters.slice(-kept)].join("");
  }
  return short;
}

// One line without control characters, which no SVG file may hold.
const printable = (text) => text.replace(/[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/g, " ");
