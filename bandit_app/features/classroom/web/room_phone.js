// A participant's phone: the frame around the current screen. phone_page.py lists the scripts it is joined with.

class Phone {
  // `onRoom` is told the code of each room that the phone turns out to be in.
  constructor(root, data, transport, onRoom = () => {}) {
    const t = textsFrom(data.texts);
    const stored = recall("room") || {};
    const code = data.room || stored.code || "";
    Object.assign(this, { root, data, t, code, onRoom, store: code === stored.code ? stored.store : null });
    removeChildren(root);
    this.who = add(root, "div", "ba-phone-who");
    this.offline = setAttributes(add(root, "div", "ba-phone-offline"), { role: "status" });
    this.rename = new RenameForm(root, this);
    this.body = add(root, "div", "ba-phone-body", t("connecting"));
    this.error = addError(root);
    this.footer = Object.assign(add(root, "div", "ba-phone-footer"), { hidden: true });
    this.explore = addButton(this.footer, "ba-phone-button", t("explore.open"), () =>
      this.act({ kind: "explore" }),
    );
    addButton(this.footer, "ba-phone-link", t("other_room"), () => this.leave());
    this.move = new MoveForm(this.footer, this);
    this.explorer = new Explorer(t);
    this.connection = new RoomConnection(this, transport);
    this.connection.send();
  }

  close() {
    this.connection.close();
    this.explorer.close();
  }

  request() {
    return {
      device: deviceKey(),
      room: this.code,
      store: this.store,
      seen: this.seen,
      language: this.data.texts.language,
    };
  }

  // Nothing tells a phone outside a room that it was given a place, so it keeps asking.
  get isWaiting() {
    return Boolean(this.screen.move_code);
  }

  act(action) {
    for (const error of this.root.querySelectorAll(".ba-phone-error")) setText(error, "");
    this.connection.act(action);
  }

  enter(code, action = { kind: "look" }) {
    Object.assign(this, { code, store: null });
    this.act(action);
  }

  leave() {
    this.left = this.code;
    this.enter("");
  }

  answered(reply, action) {
    if (reply.screen) this.showScreen(reply.screen, reply.digest);
    if (action) {
      const form = { join: this.view, rename: this.rename, move: this.move }[action.kind];
      const error = (form && form.error) || this.error;
      setText(error, reply.error || "");
      if (reply.error) error.scrollIntoView({ block: "nearest" });
      if (reply.address) this.explorer.open(reply.address);
      if (this.view.answered) this.view.answered(reply, action);
    }
    this.refresh();
  }

  showScreen(screen, digest) {
    const identity = [screen.kind, screen.room, screen.activity, screen.second_vote].join();
    if (screen.room) Object.assign(this, { code: screen.room, store: screen.store, left: "" });
    if (screen.room || screen.notice)
      remember("room", screen.room ? { code: this.code, store: this.store } : {});
    Object.assign(this, { screen, seen: digest });
    this.explorer.follow(screen);
    if (identity === this.identity) return;
    this.identity = identity;
    if (screen.room) this.onRoom(screen.room);
    else this.move.reset();
    removeChildren(this.body);
    this.body.dataset.screen = screen.kind;
    setText(this.error, "");
    for (let box = this.body; box; box = box.parentElement) box.scrollTop = 0;
    this.view = new SCREENS[screen.kind](this.body, this);
  }

  refresh() {
    const { screen, connection } = this;
    setText(this.offline, connection.trouble);
    if (!screen) return;
    setText(this.who, screen.room ? this.t("who", screen) : "");
    this.rename.form.hidden = !screen.nameless;
    this.footer.hidden = !screen.room;
    this.explore.hidden = !screen.explorable;
    this.view.draw(screen, connection.action);
  }
}
