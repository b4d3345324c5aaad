// Attaches formula_field.js to the Streamlit text input that stands in the same container.

export default function ({ parentElement, data }) {
  const box = parentElement.querySelector(".ba-formula-aids") ?? add(parentElement, "div", "ba-formula-aids");
  const container = parentElement.closest('[class*="st-key-formula-field-"]');

  function attach() {
    const input = container.querySelector("input");
    if (!input) return;
    if (box.aids?.input !== input || box.language !== data.texts.language) {
      box.replaceChildren();
      box.language = data.texts.language;
      box.aids = new FormulaAids(box, input, {
        texts: data.texts,
        perArm: data.per_arm,
        onEnter: () => setTimeout(() => input.blur()), // Streamlit sends the text when the input loses the focus
      });
      // Once shown the keys stay, or what is under them would move away from a tap.
      box.aids.keys.hidden = !data.keys_shown && document.activeElement !== input;
      input.addEventListener("focus", () => (box.aids.keys.hidden = false));
    }
    box.aids.showMistake(data.mistake, data.typed);
  }

  box.watcher?.disconnect();
  box.watcher = new MutationObserver(() => box.aids?.input.isConnected || attach()); // the input may come later
  box.watcher.observe(container, { childList: true, subtree: true });
  attach();
  return () => box.watcher.disconnect();
}
