// Elements, messages and numbers for components that draw themselves. Text goes in through textContent.

function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function addButton(parent, className, text, onPress) {
  const button = Object.assign(add(parent, "button", className, text), { type: "button" });
  button.addEventListener("click", onPress);
  return button;
}

// Older browsers take `role` and `aria-…` only as attributes.
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function removeChildren(element) {
  element.textContent = "";
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// The browser's counterpart of Texts, made from for_browser.py. Intl follows the same CLDR rules as Babel.
function textsFrom({ messages, language }) {
  const formats = {};
  const t = (key, values = {}) =>
    messages[key].replace(/\{(\w+)(?::([^}]+)\/([^}]+))?\}/g, (_, name, one, other) => {
      const value = values[name];
      const shown = Number.isInteger(value) ? t.number(value) : value;
      return one ? `${shown} ${Number(value) === 1 ? one : other}` : shown;
    });
  t.number = (value, decimals = 0) => {
    if (Number.isNaN(value)) return "–";
    const [notation, digits] = Math.abs(value) >= 1e15 ? ["scientific", 1] : ["standard", decimals];
    if (!formats[notation + digits])
      formats[notation + digits] = new Intl.NumberFormat(language, {
        notation,
        minimumFractionDigits: digits,
        maximumFractionDigits: digits,
      });
    return formats[notation + digits]
      .format(value)
      .replace(/^-(?=[0.,]*$)/, "")
      .replace("-", "−");
  };
  t.amount = (value, digits) => {
    const decimals = value ? digits - 1 - Math.floor(Math.log10(Math.abs(value))) : 0;
    return t.number(value, Math.min(Math.max(decimals || 0, 0), 9));
  };
  return t;
}
