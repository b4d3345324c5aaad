// What a tap on one of Streamlit's buttons needs before the server hears of it.

const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 30;
const TAP_EVENTS = ["pointerdown", "mousedown", "touchstart", "pointerup", "mouseup", "touchend", "click"];

// The second half of a double tap on widgets.once_button would land on whatever has taken its place.
function dropSecondTaps() {
  let first = null;
  function onTap(event) {
    const { clientX, clientY } = event.changedTouches?.[0] ?? event;
    if (event.type === "click" && !event.detail) return; // a key, not a pointer
    const isNear = first && Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP_PIXELS;
    if (isNear && event.timeStamp - first.timeStamp < DOUBLE_TAP_MILLISECONDS) {
      if (!event.type.startsWith("touch")) event.preventDefault(); // scrolling stays possible
      event.stopImmediatePropagation();
    } else if (event.type === "click" && event.target.closest('[class*="st-key-once-"] button')) {
      first = event;
    }
  }
  for (const type of TAP_EVENTS) addEventListener(type, onTap, true);
}

// Streamlit sends a field's text when it loses the focus, and on a touch screen a button may not take that.
function sendTypingBeforeTaps() {
  function onClick({ target }) {
    if (target.closest(":--button") && document.activeElement.matches("input, textarea"))
      document.activeElement.blur();
  }
  addEventListener("click", onClick, true);
}
