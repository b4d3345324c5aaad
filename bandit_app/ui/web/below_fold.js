// Asks for the rest of the page when its place is in view, is being scrolled to, or is about to be searched.

const HEAD_PIXELS = 90; // this much of it would show only a legend and titles

export default function ({ parentElement: place, setTriggerValue }) {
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
  return () => place.watching.abort();
}
