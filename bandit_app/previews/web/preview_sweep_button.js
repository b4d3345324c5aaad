// The button that starts and stops preview_sweep.js.

const BLANK_SCREEN_KEYS = [".", "b", "B"]; // what the third button of a clicker sends

export default function ({ data: { slider, texts }, parentElement }) {
  const button =
    parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  Object.assign(button, {
    type: "button",
    className: "ba-sweep",
    title: texts.hint,
    textContent: texts.sweep,
  });
  const toggle = () => window.toggleSweep?.(slider, (state) => (button.textContent = texts[state]));

  button.listening?.abort();
  const { signal } = (button.listening = new AbortController());
  button.addEventListener("click", (event) => event.detail < 2 && toggle(), { signal });
  const pressed = ({ key, repeat, target }) =>
    BLANK_SCREEN_KEYS.includes(key) &&
    !repeat &&
    !target.matches("textarea, input[type=text], input[type=number]") &&
    toggle();
  addEventListener("keydown", pressed, { signal });
  return () => button.listening.abort();
}
