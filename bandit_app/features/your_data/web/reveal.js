// Brings what became of a table into view. On a phone it can lie screens away from where the table went in.

const SETTLING_MILLISECONDS = 300; // for the page's parts to take their new places

export default function ({ data }) {
  if (data.attempt === window.revealedAttempt) return;
  window.revealedAttempt = data.attempt;
  if (!data.key) return;
  setTimeout(() => {
    const part = document.querySelector(`.st-key-${data.key}`);
    if (!part) return;
    const { top } = part.getBoundingClientRect();
    if (top < 0 || top > 0.8 * innerHeight) part.scrollIntoView({ block: "start" });
  }, SETTLING_MILLISECONDS);
}
