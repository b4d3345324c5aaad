// Elements, messages and numbers for components that draw themselves. Text goes in through textContent.

function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function addButton(parent, className, text, onclick) {
  return Object.assign(add(parent, "button", className, text), { type: "button", onclick });
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// The browser's counterpart of Texts, made from browser_texts.py.
function textsFrom({ messages, separators }) {
  const t = (key, values = {}) => messages[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  t.number = (value, decimals = 0) => {
    if (Number.isNaN(value)) return "–";
    const size = Math.abs(value);
    const digits = size === Infinity ? "∞" : size >= 1e15 ? size.toExponential(1) : size.toFixed(decimals);
    const [whole, fraction] = digits.split(".");
    const sign = value < 0 && Number(digits) !== 0 ? "−" : "";
    return sign + whole.replace(/\B(?=(\d{3})+$)/g, separators[1]) + (fraction ? separators[0] + fraction : "");
  };
  t.amount = (value, digits) => {
    const decimals = value ? digits - 1 - Math.floor(Math.log10(Math.abs(value))) : 0;
    return t.number(value, Math.min(Math.max(decimals || 0, 0), 9));
  };
  return t;
}
