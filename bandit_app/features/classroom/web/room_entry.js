// The screen on which a participant writes a formula, practises and submits it.

class EntryScreen {
  constructor(body, phone) {
    const { t, data } = Object.assign(this, { phone }).phone;
    add(body, "p", "", t("entry.task"));
    const field = (parent, name, perArm) => new FormulaField(
      parent, { label: t(`entry.${name}`), texts: data.entry.field_texts, perArm }, () => this.edited(),
    );
    const score = field(body, "score", true);
    const buttons = add(body, "div", "ba-phone-buttons");
    this.buttons = Object.fromEntries(["practise", "submit"].map((kind) => [kind, addButton(
      buttons, `ba-phone-button${kind === "submit" ? " ba-phone-primary" : ""}`, t(`entry.${kind}`), () => this.send(kind),
    )]));
    this.status = Object.assign(add(body, "p", "ba-phone-status"), { role: "status" });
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
    this.untriedFirst = Object.assign(add(label, "input"), { type: "checkbox", onchange: () => this.edited() });
    label.append(t("entry.untried_first"));
    for (const each of Object.values(this.fields)) {
      each.onEnter = () => this.send("practise");
    }
    const draft = recall("draft");
    this.fill(draft?.room === phone.code ? draft : (phone.screen.attempts[0]?.settings ?? data.entry.start));
  }

  get settings() {
    const { score, explore } = this.fields;
    return { score: score.value, explore: explore.value, untried_first: this.untriedFirst.checked };
  }

  fill({ score, explore, untried_first }) {
    this.fields.score.value = score;
    this.fields.explore.value = explore;
    this.untriedFirst.checked = untried_first;
    this.more.open = explore !== this.phone.data.entry.start.explore || !untried_first;
  }

  edited() {
    remember("draft", { room: this.phone.code, ...this.settings });
  }

  // A submission on its way is never displaced by a try.
  send(kind) {
    if (kind === "submit" || this.phone.connection.action?.kind !== "submit") this.phone.act({ kind, ...this.settings });
  }

  answered({ mistake }, action) {
    for (const [name, field] of Object.entries(this.fields)) field.showMistake(mistake?.field === name ? mistake : null, action[name]);
    if (mistake?.field === "explore") this.more.open = true;
  }

  draw(screen, pending) {
    const { t } = this.phone;
    for (const [kind, button] of Object.entries(this.buttons)) button.ariaBusy = String(pending?.kind === kind);
    const entered = screen.attempts.some((attempt) => attempt.submitted);
    setText(this.status, t(`entry.${pending ? "running" : entered ? "entered" : "not_entered"}`));
    if (screen === this.screen) return;
    this.screen = screen;
    setText(this.baselines, screen.baselines && t("entry.baselines", screen));
    this.attempts.replaceChildren();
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
