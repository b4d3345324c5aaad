// A participant's phone: the frame around the current screen. See views/phone.py for the scripts it is joined with.

class Phone {
  constructor(root, data) {
    const t = textsFrom(data.texts);
    const stored = recall("room") ?? {};
    const code = data.room || stored.code || "";
    Object.assign(this, { data, t, code, store: code === stored.code ? stored.store : null });
    root.replaceChildren();
    this.who = add(root, "div", "ba-phone-who");
    this.offline = Object.assign(add(root, "div", "ba-phone-offline", t("offline")), { role: "status", hidden: true });
    this.body = add(root, "div", "ba-phone-body", t("connecting"));
    this.error = Object.assign(add(root, "div", "ba-phone-error"), { role: "alert" });
    this.footer = Object.assign(add(root, "div", "ba-phone-footer"), { hidden: true });
    this.explore = addButton(this.footer, "ba-phone-button", t("explore"), () => this.act({ kind: "explore" }));
    this.leave = addButton(this.footer, "ba-phone-link", t("other_room"), () => this.enter(""));
    this.connection = new RoomConnection(this, data.poll_seconds, data.shortcut);
    this.connection.send();
  }

  request() {
    return { device: deviceKey(), room: this.code, store: this.store, seen: this.seen, language: this.data.texts.language };
  }

  act(action) {
    setText(this.error, "");
    this.connection.act(action);
  }

  enter(code, action = { kind: "look" }) {
    Object.assign(this, { code, store: null });
    this.act(action);
  }

  answered(reply, action) {
    if (reply.screen) this.show(reply.screen, reply.digest);
    if (action) {
      setText(this.error, reply.error ?? "");
      if (reply.error) this.error.scrollIntoView({ block: "nearest" });
      this.view.answered?.(reply, action);
    }
    this.refresh();
  }

  show(screen, digest) {
    const identity = [screen.kind, screen.room, screen.activity].join();
    if (screen.room) Object.assign(this, { code: screen.room, store: screen.store });
    if (screen.room || screen.notice) remember("room", screen.room ? { code: this.code, store: this.store } : {});
    Object.assign(this, { screen, seen: digest });
    if (identity === this.identity) return;
    this.identity = identity;
    this.body.replaceChildren();
    this.body.dataset.screen = screen.kind;
    setText(this.error, "");
    this.view = new SCREENS[screen.kind](this.body, this);
    this.body.closest(":--main")?.scrollTo({ top: 0 });
  }

  refresh() {
    const { screen, connection } = this;
    this.offline.hidden = !connection.silent;
    if (!screen) return;
    setText(this.who, screen.room ? this.t("who", screen) : "");
    this.footer.hidden = !screen.room;
    this.explore.hidden = !screen.explorable;
    this.leave.hidden = screen.kind !== "message";
    this.view.draw(screen, connection.action);
  }
}

export default function ({ parentElement, data }) {
  const root = parentElement.querySelector(".ba-phone") ?? add(parentElement, "div", "ba-phone");
  const look = JSON.stringify([data.texts.language, data.room]);
  if (root.look !== look || root.phone.connection.listening.signal.aborted) {
    root.phone?.connection.close();
    Object.assign(root, { look, phone: new Phone(root, data) });
  }
  return () => root.phone.connection.close();
}
