// The screen on which a participant writes a formula, practises and submits it.

class EntryScreen {
  constructor(body, phone) {
    const { t, data } = Object.assign(this, { phone }).phone;
    add(body, "p", "", t("entry.task"));
    const field = (parent, name, perArm) =>
      new FormulaField(parent, {
        label: t(`entry.${name}`),
        texts: data.entry.field_texts,
        perArm,
        onChange: () => this.edited(),
        onSubmit: () => this.send("practise"),
        onCure: () => this.send(this.refused),
      });
    const score = field(body, "score", true);
    const buttons = add(body, "div", "ba-phone-buttons");
    const button = (kind, className) =>
      addButton(buttons, className, t(`entry.${kind}`), () => this.send(kind));
    this.buttons = {
      practise: button("practise", "ba-phone-button"),
      submit: button("submit", "ba-phone-button ba-phone-primary"),
    };
    this.status = setAttributes(add(body, "p", "ba-phone-status"), { role: "status" });
    this.attempts = add(body, "div", "ba-phone-attempts");
    this.baselines = add(body, "p", "ba-phone-small");

    const legend = add(body, "details");
    add(legend, "summary", "", t("entry.names"));
    const list = add(legend, "dl");
    for (const [name, meaning] of Object.entries(data.entry.names)) {
      add(list, "dt", "ba-formula-typed", name);
      add(list, "dd", "", meaning);
    }
    this.more = add(body, "details");
    add(this.more, "summary", "", t("entry.more"));
    this.fields = { score, explore: field(this.more, "explore", false) };
    const label = add(this.more, "label", "ba-phone-check");
    this.untriedFirst = Object.assign(add(label, "input"), { type: "checkbox" });
    this.untriedFirst.addEventListener("change", () => this.edited());
    label.append(t("entry.untried_first"));
    const draft = recall("draft");
    const [latest] = phone.screen.attempts;
    if (draft && draft.room === phone.code) this.fill(draft);
    else this.fill(latest ? latest.settings : data.entry.start);
  }

  get settings() {
    const { score, explore } = this.fields;
    return {
      score: score.value.trim(),
      explore: explore.value.trim() || "0",
      untried_first: this.untriedFirst.checked,
    };
  }

  fill({ score, explore, untried_first }) {
    this.fields.score.value = score;
    this.fields.explore.value = explore;
    this.untriedFirst.checked = untried_first;
    this.more.open = explore !== this.phone.data.entry.start.explore || !untried_first;
  }

  edited() {
    remember("draft", { room: this.phone.code, ...this.settings });
    this.phone.refresh();
  }

  // Whether what stands in the fields is what the final will play.
  standing(screen) {
    const entry = screen.attempts.find((attempt) => attempt.submitted);
    if (!entry) return this.phone.t("entry.not_entered");
    const same = Object.entries(this.settings).every(([name, value]) => value === entry.settings[name]);
    return this.phone.t(same ? "entry.entered" : "entry.other_entered", { formula: entry.text });
  }

  // A submission on its way is never displaced by a try.
  send(kind) {
    const { action } = this.phone.connection;
    if (kind === "submit" || !action || action.kind !== "submit") this.phone.act({ kind, ...this.settings });
  }

  answered({ mistake }, action) {
    const faulty = mistake && mistake.field;
    if (mistake) this.refused = action.kind; // a cure does again what the mistake prevented
    for (const [name, field] of Object.entries(this.fields))
      field.showMistake(faulty === name ? mistake : null, action[name]);
    if (faulty === "explore") this.more.open = true;
  }

  draw(screen, pending) {
    const { t } = this.phone;
    for (const [kind, button] of Object.entries(this.buttons)) {
      button.setAttribute("aria-busy", Boolean(pending) && pending.kind === kind);
    }
    setText(this.status, pending ? t("entry.running") : this.standing(screen));
    if (screen === this.screen) return;
    this.screen = screen;
    setText(this.baselines, screen.baselines && t("entry.baselines", screen));
    removeChildren(this.attempts);
    if (screen.attempts.length) add(this.attempts, "div", "ba-phone-small", t("entry.attempts"));
    for (const { settings, text, regret, submitted } of screen.attempts) {
      const row = addButton(this.attempts, "", "", () => {
        this.fill(settings);
        this.edited();
      });
      add(row, "span", "ba-formula-typed", text);
      if (submitted) add(row, "span", "ba-phone-tag", t("entry.tag"));
      add(row, "b", "", regret);
    }
  }
}
