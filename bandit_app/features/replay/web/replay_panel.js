// One strategy's side of a replay: its pull, the reason for it, and a row per arm.

const MOST_EXTRA_DECIMALS = 4; // rows arrive as float32

// The band around an arm's estimate: its bonus, or two posterior standard deviations each way.
function bandOf(frame, row) {
  if (frame.bonus) return [frame.estimate[row], frame.estimate[row] + frame.bonus[row]];
  if (!frame.posterior_mean || !frame.posterior_sd) return null;
  return [-2, 2].map((sds) => frame.posterior_mean[row] + sds * frame.posterior_sd[row]);
}

// A reward axis for both panels. It stays as it is while the marks fit it well, so that only they move.
function fittedAxis(axis, frames, bernoulli) {
  const marks = frames
    .flatMap((frame) =>
      [...frame.mean].flatMap((mean, row) => [
        mean,
        frame.estimate[row],
        frame.draw?.[row],
        ...(bandOf(frame, row) ?? []).map((end) =>
          bernoulli && !frame.bonus ? Math.min(Math.max(end, 0), 1) : end,
        ),
      ]),
    )
    .filter(Number.isFinite);
  const low = Math.min(...marks);
  const span = Math.max(...marks) - low || Math.abs(low) || 1;
  if (axis && axis.low <= low && low + span <= axis.high && axis.high - axis.low < 2.2 * span) return axis;
  const power = 10 ** Math.floor(Math.log10(span / 4));
  const gap = power * [1, 2, 5, 10].find((factor) => factor * power >= span / 4);
  return { low: low - 0.1 * span, high: low + 1.1 * span, gap };
}

function percent(t, share) {
  return share > 0 && share < 0.001
    ? `<${t.number(0.1, 1)}%`
    : `${t.number(100 * share, share < 0.0995 ? 1 : 0)}%`;
}

// A row's index as a reader gets it, by adding the two rounded terms, in units of the last decimal.
function shownIndex(frame, row, decimals) {
  const units = (value) => Math.round(Number(value.toFixed(decimals)) * 10 ** decimals);
  return units(frame.estimate[row]) + units(frame.bonus[row]);
}

// The pulled arm's index. If rounding puts another row ahead, it takes the decimals that settle it.
function indexText(t, data, frame, row) {
  const leading = (decimals) =>
    [...frame.shown.keys()]
      .filter((other) => other !== row)
      .reduce((a, b) => (shownIndex(frame, b, decimals) > shownIndex(frame, a, decimals) ? b : a));
  const rival = leading(data.decimals);
  const lead = (decimals) => shownIndex(frame, row, decimals) - shownIndex(frame, rival, decimals);
  const misleading = lead(data.decimals) < 0;
  let { decimals } = data;
  while (misleading && lead(decimals) <= 0 && decimals < data.decimals + MOST_EXTRA_DECIMALS) decimals++;
  const index = (of) => t.number(shownIndex(frame, of, decimals) / 10 ** decimals, decimals);
  const terms = {
    estimate: t.number(frame.estimate[row], decimals),
    bonus: t.number(frame.bonus[row], decimals),
  };
  const text = t("why.index", { index: index(row), ...terms });
  return misleading
    ? `${text} ${t("rival_index", { arm: data.arms[frame.shown[rival]], index: index(rival) })}`
    : text;
}

function scientific(t, value) {
  const [digits, exponent] = value.toExponential(1).split("e");
  return `${t.number(Number(digits), 1)}e${t.number(Number(exponent))}`;
}

// A formula's scores have a scale of their own, so their digits follow their size and not the rewards'.
function scoreText(t, score) {
  const size = Math.abs(score);
  const awkward = size >= 1e6 ? size < Infinity : size > 0 && size < 1e-3;
  return awkward
    ? scientific(t, score)
    : t.number(score, Math.max(3 - Math.floor(Math.log10(Math.max(size, 1))), 0) || 0);
}

function whyText(t, data, frame) {
  const [why, row] = [data.whys[frame.why], frame.shown.indexOf(frame.arm)];
  const reason =
    why === "index"
      ? indexText(t, data, frame, row)
      : t(`why.${why}`, {
          estimate: t.number(frame.estimate[row], data.decimals),
          figure: t.number(frame.figure, data.decimals),
          score: scoreText(t, frame.figure),
          epsilon: t.amount(frame.figure, 2),
          chance: percent(t, frame.figure),
        });
  return frame.tied > 1 ? `${reason} ${t("tie", { count: t.number(frame.tied) })}` : reason;
}

// Who has come, where visitors differ.
function visitorText(t, data, { segment, context }) {
  if (segment !== undefined) return t("visitor", { who: data.segments[segment] });
  if (context === undefined) return "";
  const numbers = Array.from(context.length ? context : [context], (value) => t.number(value, 2));
  return t("visitor", {
    who: `(${[...numbers, ...(data.features > numbers.length ? ["…"] : [])].join("; ")})`,
  });
}

class StrategyView {
  constructor(parent, t, data, style, sample) {
    Object.assign(this, { t, data });
    this.extra = ["bonus", "draw", "probability", "score"].find((name) => sample[name]);
    const panel = add(parent, "section", "ba-replay-panel");
    panel.style.setProperty("--own", style.color);
    const head = add(panel, "header");
    add(head, "strong", "", style.name).title = style.name;
    this.totals = add(head, "span", "ba-replay-totals");
    const line = add(panel, "p", "ba-replay-why");
    [this.pull, this.why] = [add(line, "b"), add(line, "span")];
    const table = add(panel, "table");
    const headings = add(add(table, "thead"), "tr");
    const columns = ["arm", "track", "mean", "estimate", this.extra, "pulls"].filter(Boolean);
    for (const name of columns) {
      const heading = add(headings, "th", `ba-replay-${name}`, name === "track" ? "" : t(`column.${name}`));
      if (name === "track") this.ticks = add(heading, "div");
    }
    const body = add(table, "tbody");
    this.rows = Array.from(sample.shown, () => {
      const row = add(body, "tr");
      const cells = Object.fromEntries(columns.map((name) => [name, add(row, "td", `ba-replay-${name}`)]));
      const track = add(cells.track, "div");
      const marks = Object.fromEntries(
        ["band", "mean", "estimate", "draw"].map((name) => [name, add(track, "i", `ba-mark-${name}`)]),
      );
      return { row, cells, marks };
    });
  }

  draw(frame, axis) {
    const { t, data } = this;
    const place = (value) => Math.min(Math.max((100 * (value - axis.low)) / (axis.high - axis.low), 0), 100);
    const rewardDecimals = data.bernoulli ? 0 : data.decimals;
    setText(
      this.totals,
      t("totals", {
        reward: t.number(frame.total_reward, Math.max(rewardDecimals - 1, 0)),
        regret: t.number(frame.regret, Math.max(data.decimals - 1, 0)),
      }),
    );
    const pulled = t("pulled", { arm: data.arms[frame.arm], reward: t.number(frame.reward, rewardDecimals) });
    setText(this.pull, `${visitorText(t, data, frame)} ${pulled} `.trimStart());
    setText(this.why, whyText(t, data, frame));
    if (axis !== this.axis) this.drawTicks((this.axis = axis), place);
    this.rows.forEach(({ row, cells, marks }, index) => {
      const arm = frame.shown[index];
      row.classList.toggle("ba-replay-chosen", arm === frame.arm);
      row.classList.toggle("ba-replay-best", Boolean(frame.best[index]));
      setText(cells.arm, (cells.arm.title = data.arms[arm]));
      for (const name of ["mean", "estimate", "bonus", "draw"]) {
        if (cells[name]) setText(cells[name], t.number(frame[name][index], data.decimals));
      }
      if (cells.probability) setText(cells.probability, percent(t, frame.probability[index]));
      if (cells.score) setText(cells.score, scoreText(t, frame.score[index]));
      setText(cells.pulls, t.number(frame.pulls[index]));
      cells.pulls.style.setProperty("--share", `${(100 * frame.pulls[index]) / (frame.step || 1)}%`);
      for (const name of ["mean", "estimate", "draw"]) {
        marks[name].hidden = !frame[name];
        if (frame[name]) marks[name].style.left = `${place(frame[name][index])}%`;
      }
      const band = bandOf(frame, index);
      marks.band.hidden = !band;
      if (!band) return;
      marks.band.style.cssText = `left:${place(band[0])}%;right:${100 - place(band[1])}%`;
      marks.band.classList.toggle("ba-mark-endless", band[1] === Infinity);
    });
  }

  drawTicks(axis, place) {
    this.ticks.replaceChildren();
    const first = Math.ceil(axis.low / axis.gap);
    for (const value of [0, 1, 2, 3, 4].map((tick) => (first + tick) * axis.gap)) {
      const label = this.t.number(value, Math.min(Math.max(-Math.floor(Math.log10(axis.gap) + 1e-9), 0), 12));
      if (value < axis.high) add(this.ticks, "span", "", label).style.left = `${place(value)}%`;
    }
  }
}
