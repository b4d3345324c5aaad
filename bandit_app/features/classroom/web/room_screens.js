// The screens of phone_screens.py. `draw` gets the screen and the action, if any, that is still on its way.

const DOUBLE_TAP_MILLISECONDS = 300;

class MessageScreen {
  constructor(body) {
    this.body = body;
  }

  draw(screen) {
    if (screen === this.screen) return;
    const { body } = Object.assign(this, { screen });
    removeChildren(body);
    setAttributes(add(body, "div", "ba-phone-heading", screen.heading), { role: "status" });
    add(body, "p", "", screen.text);
    if (screen.formula) add(body, "p", "ba-formula-typed", screen.formula);
    const table = add(body, "table");
    (screen.table || []).forEach((cells, row) => {
      const line = add(table, "tr");
      for (const text of cells) add(line, row ? "td" : "th", "", text);
    });
  }
}

class GameScreen {
  constructor(body, phone) {
    add(body, "p", "", phone.data.game.task);
    this.root = add(body, "div", "ba-play");
    let last = {};
    this.arms = new ArmsView(this.root, { ...phone.data.game, ...phone.screen.board }, (arm) => {
      const time = performance.now();
      if (phone.connection.action || (arm === last.arm && time - last.time < DOUBLE_TAP_MILLISECONDS)) return;
      last = { arm, time };
      phone.act({ kind: "pull", step: phone.screen.moves.length, arm });
    });
  }

  draw({ moves, paid }, pending) {
    this.arms.draw(moves, paid);
    this.arms.arms.forEach(({ button }, arm) =>
      button.setAttribute("aria-busy", Boolean(pending) && pending.arm === arm),
    );
  }
}

// The server has made `html` safe. A browser without MathML would garble it, and gets the plain text.
function addRich(parent, tag, className, plain, html) {
  const element = add(parent, tag, className, plain);
  if (window.MathMLElement || !html.includes("<math")) element.innerHTML = html;
  return element;
}

function addChoices(body, screen, onChoice) {
  addRich(body, "div", "ba-phone-question", screen.question, screen.html.question);
  const list = add(body, "div", "ba-phone-choices");
  return screen.choices.map((text, choice) => {
    const button = addButton(list, "", "", () => onChoice(choice));
    add(button, "b", "", String.fromCharCode(65 + choice));
    addRich(button, "bdi", "", text, screen.html.choices[choice]);
    return button;
  });
}

class TextScreen {
  constructor(body, { screen }) {
    add(body, "div", "ba-phone-heading", screen.title);
    addRich(body, "p", "", screen.idea, screen.html.idea);
  }

  draw() {}
}

class QuestionScreen {
  constructor(body, phone) {
    const { screen } = phone;
    this.t = phone.t;
    add(body, "div", "ba-phone-small", screen.title);
    if (screen.second_vote) add(body, "div", "ba-phone-notice", this.t("vote.second"));
    this.buttons = addChoices(body, screen, (choice) =>
      phone.act({ kind: "vote", activity: screen.activity, choice }),
    );
    this.status = setAttributes(add(body, "p", "ba-phone-status"), { role: "status" });
    addRich(body, "p", "ba-phone-idea", screen.idea, screen.html.idea);
  }

  draw(screen, pending) {
    const sending = pending && pending.kind === "vote" && pending.activity === screen.activity;
    const chosen = sending ? pending.choice : screen.chosen;
    this.buttons.forEach((button, choice) => button.setAttribute("aria-pressed", choice === chosen));
    setText(this.status, this.t(`vote.${sending ? "sending" : chosen === null ? "open" : "counted"}`));
  }
}

class AnswerScreen {
  constructor(body, { screen }) {
    add(body, "div", "ba-phone-small", screen.title);
    if (screen.mark) {
      const mark = setAttributes(add(body, "div", `ba-phone-mark ba-phone-${screen.mark}`), {
        role: "status",
      });
      add(mark, "div", "ba-phone-heading", screen.heading);
      add(mark, "div", "", screen.record);
    }
    addChoices(body, screen).forEach((button, choice) => {
      setAttributes(button, { disabled: "", "aria-pressed": choice === screen.chosen });
      if (choice !== screen.answer) return;
      button.classList.add("ba-phone-answer");
      add(button, "span", "ba-phone-tick", "✓");
    });
    add(body, "p", "", screen.finding);
    addRich(body, "p", "", screen.explanation.plain, screen.explanation.html);
  }

  draw() {}
}

const SCREENS = {
  join: JoinScreen,
  message: MessageScreen,
  game: GameScreen,
  text: TextScreen,
  question: QuestionScreen,
  answer: AnswerScreen,
  entry: EntryScreen,
};
