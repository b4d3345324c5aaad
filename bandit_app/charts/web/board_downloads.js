// A board's download buttons. Every file is made here in the browser, from what is on screen.

const DOWNLOAD_ICON =
  '<svg viewBox="0 0 16 16" aria-hidden="true"><path d="M8 2v8M4.5 7L8 10.5L11.5 7M2.5 13.5h11"/></svg>';

// A card's current view, with its zoom and without the strategies that were switched off.
function chartOnScreen(state, { panel, view, plot }) {
  const [name, { data, layout }] = panel.views[view];
  const figure = {
    data: data.filter((trace) => !state.hidden.has(trace.legendgroup)),
    layout: { ...layout },
  };
  for (const axis of ["xaxis", "yaxis"]) {
    const shown = plot.layout?.[axis];
    if (shown?.range && !shown.autorange) figure.layout[axis] = { ...layout[axis], range: shown.range };
  }
  // On screen a view's note replaces the panel's, which is the one that explains a band.
  const own = layout.meta?.note;
  const note = own && data.some(isBand) ? `${panel.note} ${own}` : (own ?? panel.note);
  return { title: panel.views.length > 1 ? `${panel.title} · ${name}` : panel.title, note, figure };
}

function fileName(words, format) {
  const slug =
    words
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${["bandit", "arena", ...slug].join("-").slice(0, 80)}.${format}`;
}

// Saves one card, or without one all of them under the verdict.
async function download(state, format, card) {
  const { caption, verdict, texts } = state.board;
  const charts = (card ? [card] : [...state.cards.values()]).map((each) => chartOnScreen(state, each));
  const [heading, evidence] = card ? [charts[0].title] : (verdict ?? [""]);
  const words = card
    ? heading
    : [texts.slide, ...[...state.cards.values()].map(({ panel }) => panel.title)].join(" ");
  state.problem.textContent = "";
  try {
    const make = { png: pngOf, svg: svgOf, csv: () => csvOf(charts[0].figure, texts) }[format];
    const href = URL.createObjectURL(await make({ heading, evidence, charts, caption }));
    Object.assign(document.createElement("a"), { href, download: fileName(words, format) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    state.problem.textContent = texts.not_saved;
    throw error;
  }
}

function addSlideButton(state, parent) {
  const button = Object.assign(add(parent, "button", "ba-slide"), {
    type: "button",
    innerHTML: DOWNLOAD_ICON,
  });
  button.addEventListener("click", () => download(state, "png"));
  add(button, "span");
  return button;
}

// The list is filled when it is opened, so that it costs a redraw nothing.
function addDownloadMenu(state, card, parent) {
  const menu = add(parent, "details", "ba-download");
  const opener = Object.assign(add(menu, "summary"), { innerHTML: DOWNLOAD_ICON });
  const list = add(menu, "div");
  opener.addEventListener("click", () => {
    const choices = [
      ["png", "png", card],
      ["svg", "svg", card],
      ["csv", "csv", card],
      ["all_png", "png"],
      ["all_svg", "svg"],
    ];
    list.replaceChildren();
    for (const [label, format, of] of choices.slice(0, state.cards.size > 1 ? 5 : 3)) {
      const button = Object.assign(add(list, "button"), {
        type: "button",
        textContent: state.board.texts[label],
      });
      button.addEventListener("click", () => download(state, format, of));
    }
  });
  return opener;
}

function closeDownloadMenus(event) {
  if (event.type === "keydown" && event.key !== "Escape") return;
  for (const menu of document.querySelectorAll(".ba-download[open]")) {
    if (menu.contains(document.activeElement)) menu.firstChild.focus();
    if (event.type === "keydown" || !menu.firstChild.contains(event.target)) menu.open = false;
  }
}

for (const type of ["click", "keydown"]) addEventListener(type, closeDownloadMenus, true);
