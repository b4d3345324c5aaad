// Asks for the rest of the page when its place is in view, is being scrolled to, searched or printed.

const HEAD_PIXELS = 90; // this much of it would show only a legend and titles

const LONGEST_PRINT_WAIT_MILLISECONDS = 20_000;
const UNFINISHED = ".st-key-below-fold, :--app:not(:--idle), .ba-board:empty, .ba-board[aria-busy]";

// Boards mount a moment after the run has ended, so it waits until there are more and their number holds.
async function printWhenLoaded() {
  const boards = document.getElementsByClassName("ba-board");
  const [atFirst, end] = [boards.length, performance.now() + LONGEST_PRINT_WAIT_MILLISECONDS];
  for (let isLoaded = false; !isLoaded && performance.now() < end;) {
    const before = boards.length;
    await new Promise((later) => setTimeout(later, 200));
    isLoaded = before > atFirst && before === boards.length && !document.querySelector(UNFINISHED);
  }
  print();
}

export default function ({ parentElement: place, data, setTriggerValue }) {
  place.dataset.unprinted = data.unprinted;
  place.watching?.abort();
  const watching = (place.watching = new AbortController());
  const options = { signal: watching.signal, passive: true };
  const ask = () => {
    watching.abort();
    setTriggerValue("reached", true);
  };
  const screen = { root: document, rootMargin: `0px 0px -${HEAD_PIXELS}px` };
  const observer = new IntersectionObserver((changes) => changes.at(-1).isIntersecting && ask(), screen);
  observer.observe(place);
  watching.signal.addEventListener("abort", () => observer.disconnect());
  const isNear = () => place.getBoundingClientRect().top < 2 * innerHeight;
  place.closest(":--main").addEventListener("scroll", () => isNear() && ask(), options);
  addEventListener("keydown", (key) => key.code === "KeyF" && (key.ctrlKey || key.metaKey) && ask(), options);
  // The shortcut can be held up until the rest is there. The browser's menu cannot, so its print says what is missing.
  const holdPrint = (key) => {
    if (key.code !== "KeyP" || !(key.ctrlKey || key.metaKey) || key.shiftKey) return;
    key.preventDefault();
    ask();
    printWhenLoaded();
  };
  addEventListener("keydown", holdPrint, { signal: watching.signal, capture: true });
  addEventListener("beforeprint", ask, options);
  return () => place.watching.abort();
}
