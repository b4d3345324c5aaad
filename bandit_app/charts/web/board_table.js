// A figure's numbers as CSV: its own `layout.meta.table`, or else a row for every point that it draws.

// The rule of spreadsheets.inert: an apostrophe goes before whatever a spreadsheet would take for a formula.
const FORMULA = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

function csvCell(value) {
  if (typeof value !== "string") return Number.isFinite(value) ? String(value) : "";
  const text = printable(value).replace(FORMULA, "$1'");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// A trace's array, with no more digits than it was sent with.
function numbersOf(packed) {
  const digits = packed?.dtype === "f4" ? 7 : 15;
  return (
    packed &&
    Array.from(unpacked(packed), (value) =>
      typeof value === "number" ? Number(value.toPrecision(digits)) : value,
    )
  );
}

// A trace's points. Each has a place, which is its row in a chart of rows and else its x, and maybe two ends.
function pointsOf(trace) {
  const [xs, ys] = [trace.x, trace.y].map(numbersOf);
  const bars = trace.error_x ?? trace.error_y;
  const [above, below] = [bars?.array, bars?.arrayminus ?? bars?.array].map(numbersOf);
  const sideways = trace.error_x || trace.orientation === "h" || !ys;
  return (xs ?? ys).map((_, i) => {
    const point = { x: xs?.[i] ?? i, y: ys?.[i] ?? i };
    const [place, value] = sideways ? [point.y, point.x] : [point.x, point.y];
    const ends =
      bars &&
      [-(below?.[i] ?? bars.value), above?.[i] ?? bars.value].map((by) =>
        Number((value + by).toPrecision(7)),
      );
    return { ...point, key: `${trace.legendgroup}/${trace.name}/${place}`, ends };
  });
}

// The ends of every band and error bar, by their points' keys.
function intervalsOf(traces) {
  return new Map(
    traces.flatMap((trace) => {
      const points = pointsOf(trace);
      if (!isBand(trace)) return points.filter(({ ends }) => ends).map(({ key, ends }) => [key, ends]);
      return points.slice(0, points.length / 2).map(({ key, y }, i) => [key, [points.at(-1 - i).y, y]]);
    }),
  );
}

function tableOf({ data, layout }, texts) {
  if (layout.meta?.table) return layout.meta.table;
  const { xaxis, yaxis, meta } = layout;
  // Beside named traces, an unnamed one only points something out.
  const traces = data.some((trace) => trace.name) ? data.filter((trace) => trace.name) : data;
  const intervals = intervalsOf(traces);
  const [xNames, yNames] = [
    xaxis.ticktext?.map(plainText),
    meta?.rows?.names ?? yaxis.ticktext?.map(plainText),
  ];
  const named = (value, names, axis) => names?.[axis.tickvals.indexOf(Math.round(value))] ?? value;
  const listed = new Set();
  const rows = traces
    .filter((trace) => !isBand(trace))
    .flatMap((trace) => {
      // An error bar on a point that is already listed only gives that point its ends.
      const points = pointsOf(trace).filter(({ key, ends }) => !ends || !listed.has(key));
      points.forEach(({ key }) => listed.add(key));
      const name = trace.meta?.part ? `${traceName(trace)}: ${trace.meta.part}` : traceName(trace);
      return points.map(({ key, x, y }) => [
        name,
        named(x, xNames, xaxis),
        named(y, yNames, yaxis),
        ...(intervals.get(key) ?? [null, null]),
      ]);
    });
  const [xTitle, yTitle] = [xaxis.title?.text, meta?.rows?.heading ?? yaxis.title?.text].map(
    (title) => plainText(title) || texts["column.row"],
  );
  const table = [
    [texts["column.series"], xTitle, yTitle, texts["column.low"], texts["column.high"]],
    ...rows,
  ];
  const columns = [0, ...(yNames ? [2, 1] : [1, 2]), 3, 4].filter((column) =>
    rows.some((row) => (row[column] ?? "") !== ""),
  );
  return table.map((row) => columns.map((column) => row[column]));
}

// Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
function csvOf(figure, texts) {
  const lines = tableOf(figure, texts).map((row) => `${row.map(csvCell).join(",")}\n`);
  return new Blob(["\ufeff", ...lines], { type: "text/csv" });
}
