// See ui/clicker.py. Its listeners capture at the window, before a focused slider or list can take a key.

const DOUBLE_TAP_MILLISECONDS = 500;
const TEXT_FIELDS = "textarea, input:is([type=text], [type=number], [type=search], :not([type]))";

const buttonIn = (key) =>
  [...document.querySelectorAll(`.st-key-${key} button`)].find((button) => button.offsetWidth);
// A closed drop-down list keeps the focus in a text field, in which nobody is typing.
const isTyping = (element) =>
  element.matches(TEXT_FIELDS) && !element.readOnly && element.ariaExpanded !== "false";

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function pressByKey(event, { keys, counter }, last, report) {
  if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target))
    return;
  swallow(event);
  if (event.repeat) return;
  if (!counter) return buttonIn(keys[event.key])?.click();
  if (last.counter !== counter) Object.assign(last, { counter, total: 0 });
  last.total += event.key === "PageDown" ? 1 : -1;
  report({ counter, total: last.total });
}

function dropSecondTap(event, forward, last) {
  if (!event.target.closest(`.st-key-${forward} button`)) return;
  last.focused = document.activeElement === buttonIn(forward);
  if (!event.detail) return; // a key, not a pointer
  if (event.timeStamp - last.tapped < DOUBLE_TAP_MILLISECONDS) swallow(event);
  else last.tapped = event.timeStamp;
}

export default function ({ parentElement, data, setTriggerValue }) {
  const hint =
    parentElement.querySelector(".ba-clicker") ?? parentElement.appendChild(document.createElement("div"));
  Object.assign(hint, { className: "ba-clicker", textContent: data.hint, role: "status" });
  // Keys reach a framed page only after a click in it.
  const showHint = () => (hint.hidden = !data.keys.PageDown || window === window.top || document.hasFocus());
  showHint();

  const last = (window.clicker ??= { tapped: -Infinity });
  if (last.focused && document.activeElement === document.body)
    buttonIn(data.forward)?.focus({ preventScroll: true });
  last.listening?.abort();
  const listening = (last.listening = new AbortController());
  const options = { capture: true, signal: listening.signal };
  const report = (presses) => setTriggerValue("pressed", presses);
  addEventListener("keydown", (event) => pressByKey(event, data, last, report), options);
  addEventListener("click", (event) => dropSecondTap(event, data.forward, last), options);
  for (const type of ["focus", "blur"]) addEventListener(type, showHint, options);
  hint.dataset.screen = data.screen;
  return () => listening.abort();
}
