// A phone's requests, through room_wire.js or views/shortcut.py. An action is repeated until answered.

const PATIENCE_MILLISECONDS = 4000; // then a request counts as lost

class RoomConnection {
  action = null; // not yet answered
  silent = false;
  blocked = false; // whether the shortcut has failed since the page was drawn
  sent = Date.now(); // the latest request's id, above any from before a reload

  // `listener` has request() for the fields of every request, answered(reply, action) and refresh().
  constructor(listener, pollSeconds, shortcut) {
    Object.assign(this, { listener, pollSeconds, shortcut, answered: this.sent, listening: new AbortController() });
    const options = { signal: this.listening.signal };
    addEventListener("room-wire", () => {
      if (!window.roomWire.data.reply) this.blocked = false;
      this.receive(window.roomWire.data);
    }, options);
    addEventListener("online", () => this.send(), options);
    document.addEventListener("visibilitychange", () => this.send(), options);
  }

  close() {
    this.listening.abort();
    clearTimeout(this.timer);
  }

  act(action) {
    Object.assign(this, { action, actionSince: this.sent + 1 });
    this.send();
    this.listener.refresh();
  }

  send() {
    clearTimeout(this.timer);
    if (document.hidden && !this.action) return;
    const request = { ...this.listener.request(), id: ++this.sent, action: this.action };
    const quick = !this.action || this.shortcut.actions.includes(this.action.kind);
    if (quick && !this.blocked) this.post(request);
    else window.roomWire?.setTriggerValue("request", request);
    this.timer = setTimeout(() => {
      this.silent = true;
      this.send();
      this.listener.refresh();
    }, PATIENCE_MILLISECONDS);
  }

  // A lost connection is tried again as it is. Any answer but ours means that there is no shortcut.
  async post(request) {
    const options = { method: "POST", body: JSON.stringify(request), signal: this.listening.signal };
    const response = await fetch(this.shortcut.address, options).catch(() => null);
    if (!response) return;
    const answer = await response.json().catch(() => null);
    this.blocked = !answer?.reply;
    if (!this.listening.signal.aborted) this.receive(this.blocked ? {} : answer);
  }

  // Without a reply, the page was drawn anew: by a first visit, a returning connection or a restarted server.
  receive({ reply }) {
    if (!reply) return this.send();
    if (reply.id <= this.answered || reply.id > this.sent) return;
    const action = reply.id >= this.actionSince ? this.action : null;
    Object.assign(this, { answered: reply.id, silent: false, action: action ? null : this.action });
    if (!this.action) {
      clearTimeout(this.timer);
      // The spread keeps phones that acted together from asking together ever after.
      this.timer = setTimeout(() => this.send(), this.pollSeconds * (900 + 200 * Math.random()));
    }
    this.listener.answered(reply, action);
  }
}
