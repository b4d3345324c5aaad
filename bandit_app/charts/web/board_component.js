// Mounts a board in Streamlit. Plotly and the board's scripts are fetched once for the whole page.

const LONGEST_WAIT_MILLISECONDS = 15_000;

// Tries until the script is there: after a failure it waits longer each time, or for the visitor.
async function loadScript(src, loading) {
  for (let wait = 1000; ; wait = Math.min(2 * wait, LONGEST_WAIT_MILLISECONDS)) {
    const script = Object.assign(document.head.appendChild(document.createElement("script")), { src, async: true });
    const outcome = await new Promise((ended) => (script.onload = script.onerror = ended));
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
  parent.insertAdjacentHTML("beforeend", '<div class="ba-board"></div><p class="ba-retry" role="alert"><span></span> <button type="button"></button></p>');
  parent.querySelector(".ba-retry button").onclick = () => window.boardScripts.dispatchEvent(new Event("retry"));
  return parent.querySelector(".ba-board");
}

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ba-board") ?? addParts(parentElement);
  const [message, button] = parentElement.querySelector(".ba-retry")?.children ?? [];
  if (message) [message.textContent, button.textContent] = [data.texts.not_loaded, data.texts.retry];
  const onPick = data.pickable ? (value) => setTriggerValue("picked", value) : null;
  root.latest = data;
  (window.boardScripts ??= startLoading(data.scripts)).done.then(() => {
    parentElement.querySelector(".ba-retry")?.remove();
    document.documentElement.classList.remove("ba-not-loaded");
    if (root.latest === data) drawBoard(root, data, onPick);
  });
  return () => root.board && clearBoard(root);
}
