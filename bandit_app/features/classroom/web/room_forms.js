// The phone's forms about a person's place: taking one, naming it again, and moving it to another browser.

function addField(parent, label, attributes) {
  const plain = {
    type: "text",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: false,
    enterkeyhint: "go",
  };
  return setAttributes(add(add(parent, "label", "ba-phone-field", label), "input"), {
    ...plain,
    ...attributes,
  });
}

function addForm(parent, onSubmit) {
  const form = add(parent, "form");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return form;
}

function addError(parent) {
  return setAttributes(add(parent, "div", "ba-phone-error"), { role: "alert" });
}

class JoinScreen {
  constructor(body, phone) {
    const { t, data } = phone;
    this.notice = setAttributes(add(body, "div", "ba-phone-notice"), { role: "status" });
    const form = addForm(body, () => phone.enter(code.value, { kind: "join", nickname: nickname.value }));
    const value = phone.screen.notice ? "" : phone.code;
    const code = addField(form, t("join.code"), { value, name: "code", autocapitalize: "characters" });
    const nickname = addField(form, t("join.nickname"), { name: "nickname" });
    this.button = add(form, "button", "ba-phone-button ba-phone-primary", t("join.button"));
    this.error = addError(form);
    this.returning = add(body, "div", "ba-phone-mark");
    add(this.returning, "p", "", t("move.returning"));
    this.moveCode = add(this.returning, "div", "ba-phone-heading ba-phone-move-code");
    if (phone.left)
      addButton(body, "ba-phone-link", t("join.back", { room: phone.left }), () => phone.enter(phone.left));
    deviceKey();
    add(body, "p", "ba-phone-small", window.unstored ? t("join.no_storage") : data.stored);
    (value ? nickname : code).focus();
  }

  draw(screen, pending) {
    setText(this.notice, screen.notice);
    setText(this.moveCode, screen.move_code || "");
    this.returning.hidden = !screen.move_code;
    this.button.setAttribute("aria-busy", Boolean(pending));
  }
}

class RenameForm {
  constructor(parent, phone) {
    const { t } = phone;
    this.form = addForm(parent, () => phone.act({ kind: "rename", nickname: nickname.value }));
    Object.assign(this.form, { className: "ba-phone-notice", hidden: true });
    const nickname = addField(this.form, t("rename.nickname"), { name: "new-nickname" });
    add(this.form, "button", "ba-phone-button", t("rename.button"));
    this.error = addError(this.form);
  }
}

class MoveForm {
  constructor(parent, phone) {
    const { t } = phone;
    this.details = add(parent, "details", "ba-phone-move");
    add(this.details, "summary", "ba-phone-link", t("move.title"));
    this.form = addForm(this.details, () => phone.act({ kind: "move", code: code.value }));
    add(this.form, "p", "", t("move.how"));
    const code = addField(this.form, t("move.code"), { name: "move-code", autocapitalize: "characters" });
    add(this.form, "button", "ba-phone-button", t("move.button"));
    this.error = addError(this.form);
  }

  reset() {
    this.details.open = false;
    this.form.reset();
  }
}
