// Mounts a board in Streamlit. Plotly and the board's scripts are fetched once for the whole page.

const LONGEST_WAIT_MILLISECONDS = 15_000;

// Tries until the script is there: after a failure it waits longer each time, or for the visitor.
async function loadScript(src, loading) {
  for (let wait = 1000; ; wait = Math.min(2 * wait, LONGEST_WAIT_MILLISECONDS)) {
    const script = Object.assign(document.head.appendChild(document.createElement("script")), {
      src,
      async: true,
    });
    const outcome = await new Promise((ended) =>
      ["load", "error"].forEach((type) => script.addEventListener(type, ended)),
    );
    if (outcome.type === "load") return;
    script.remove();
    document.documentElement.classList.add("ba-not-loaded");
    await new Promise((retry) => {
      setTimeout(retry, wait);
      loading.addEventListener("retry", retry, { once: true });
    });
  }
}

function startLoading(scripts) {
  const loading = new EventTarget();
  return Object.assign(loading, { done: Promise.all(scripts.map((src) => loadScript(src, loading))) });
}

function addParts(parent) {
  parent.insertAdjacentHTML(
    "beforeend",
    '<div class="ba-board"></div><p class="ba-retry" role="alert"><span></span> <button type="button"></button></p>',
  );
  parent
    .querySelector(".ba-retry button")
    .addEventListener("click", () => window.boardScripts.dispatchEvent(new Event("retry")));
  return parent.querySelector(".ba-board");
}

async function show(root, bytes, setTriggerValue) {
  root.latest = bytes;
  root.setAttribute("aria-busy", "true");
  const board = await decodedBoard(bytes);
  const notice = root.parentElement?.querySelector(".ba-retry");
  if (notice)
    [notice.firstChild.textContent, notice.lastChild.textContent] = [
      board.texts.not_loaded,
      board.texts.retry,
    ];
  await (window.boardScripts ??= startLoading(board.scripts)).done;
  notice?.remove();
  document.documentElement.classList.remove("ba-not-loaded");
  if (root.latest !== bytes) return;
  root.own = { board, onPick: board.pickable ? (value) => setTriggerValue("picked", value) : null };
  if (!root.previewed) await drawBoard(root, board, root.own.onPick); // or it waits for the preview's end
  if (root.latest === bytes) root.removeAttribute("aria-busy");
}

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ba-board") ?? addParts(parentElement);
  show(root, data, setTriggerValue);
  return () => {
    root.latest = undefined;
    if (root.board) clearBoard(root);
  };
}
