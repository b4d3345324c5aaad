// Typing a formula, on a phone too. It needs elements.js and formula_field.css.
// `texts` is browser_texts(t, "formula.field"), and a mistake comes from text/formulas.py.

// A key types its text, and leaves the caret at the bar if there is one.
const FORMULA_KEYS = {
  arm: { Q: "Q", N: "N", S: "S", V: "V" },
  any: {
    t: "t",
    K: "K",
    T: "T",
    "√": "sqrt(|)",
    ln: "ln(|)",
    "+": "+",
    "−": "-",
    "×": "*",
    "÷": "/",
    "^": "^",
    "(": "(",
    ")": ")",
    ",": ", ",
    ".": ".",
  },
};
const SHOWN_AROUND_A_MISTAKE = 60;

// Symbol keys and a place for mistakes, for an existing input. `onEnter`, if given, gets a key.
// `onCure` is called once a mistake's cure has been typed in.
class FormulaAids {
  constructor(parent, input, { texts, perArm = true, onEnter = null, onCure = onEnter }) {
    Object.assign(this, { input, onCure, t: textsFrom(texts) });
    input.classList.add("ba-formula-input");
    setAttributes(input, {
      autocapitalize: "off",
      autocorrect: "off",
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "go",
    });
    this.keys = setAttributes(add(parent, "div", "ba-formula-keys"), {
      role: "group",
      "aria-label": this.t("keys"),
    });
    for (const [label, text] of Object.entries({
      ...(perArm ? FORMULA_KEYS.arm : {}),
      ...FORMULA_KEYS.any,
    })) {
      addButton(this.keys, "", label, () => this.type(text)).tabIndex = -1;
    }
    if (onEnter) addButton(this.keys, "ba-formula-enter", this.t("enter"), onEnter).tabIndex = -1;
    this.mistake = setAttributes(add(parent, "div", "ba-formula-mistake"), { role: "alert" });
    // The input keeps the focus, and a phone its keyboard.
    for (const part of [this.keys, this.mistake]) {
      part.addEventListener("mousedown", (event) => {
        if (event.target.closest("button")) event.preventDefault();
      });
    }
  }

  type(key) {
    const { input } = this;
    if (document.activeElement !== input) {
      input.focus();
      input.setSelectionRange(input.value.length, input.value.length);
    }
    const [before, after = ""] = key.split("|");
    const inside = after ? input.value.slice(input.selectionStart, input.selectionEnd) : "";
    // Unlike setting the value, this is typing: it can be undone, and whoever owns the input hears of it.
    document.execCommand("insertText", false, before + inside + after);
    const caret = input.selectionStart - (inside ? 0 : after.length);
    input.setSelectionRange(caret, caret);
  }

  // `mistake` may be null. `typed` is the formula that it was found in.
  showMistake(mistake, typed = this.input.value) {
    const identity = JSON.stringify([mistake, mistake && typed]);
    if (identity === this.shown) return;
    this.shown = identity;
    removeChildren(this.mistake);
    this.input.setAttribute("aria-invalid", Boolean(mistake));
    if (!mistake) return;
    const { start, end, text, cure } = mistake;
    if (end > start) {
      const slice = (from, to) => [...typed].slice(Math.max(from, 0), to).join("");
      const [first, last] = [start - SHOWN_AROUND_A_MISTAKE, Math.min(end, start + SHOWN_AROUND_A_MISTAKE)];
      const line = add(this.mistake, "div", "ba-formula-typed", (first > 0 ? "…" : "") + slice(first, start));
      add(line, "mark", "", slice(start, last));
      line.append(
        slice(last, last + SHOWN_AROUND_A_MISTAKE),
        slice(last + SHOWN_AROUND_A_MISTAKE) ? "…" : "",
      );
    }
    add(this.mistake, "div", "", text);
    if (!cure) return;
    const button = addButton(this.mistake, "", `${this.t("use")} `, () => {
      this.input.focus();
      this.input.select();
      this.type(cure);
      this.showMistake(null);
      if (this.onCure) this.onCure();
    });
    add(button, "span", "ba-formula-typed", cure);
  }
}

// A whole field, for a component that draws itself. `onChange` gets the text after every edit, and the
// keyboard's Enter calls `onSubmit`.
class FormulaField extends FormulaAids {
  constructor(parent, { label, value = "", onChange, onSubmit, ...options }) {
    const box = add(parent, "div", "ba-formula-field");
    const input = Object.assign(add(add(box, "label", "", label), "input"), { type: "text", value });
    super(box, input, options);
    input.addEventListener("input", () => onChange(input.value));
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter") onSubmit();
    });
  }

  get value() {
    return this.input.value;
  }

  set value(text) {
    this.input.value = text;
  }
}
