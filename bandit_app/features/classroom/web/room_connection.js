// A phone's conversation with the server. An action is repeated until it is answered.

const QUIET_MILLISECONDS = 3000; // without an answer, before the phone says so
const LOST_MILLISECONDS = 8000; // without an answer, before the request is sent again
const RETRY_MILLISECONDS = 1000; // after a connection has closed
const WAITING_MILLISECONDS = 2000; // between the requests of a phone that isWaiting

// The spread keeps phones that acted together from asking together ever after.
const roughly = (milliseconds) => milliseconds * (0.75 + 0.5 * Math.random());

// A `transport` carries the messages: RoomSocket on the light page, RoomWire inside the dashboard. It has
// send(request), close() and restSeconds, the time between requests while nothing happens. It calls its
// listener's receive(message) and dropped().
class RoomConnection {
  // `phone` has t, isWaiting, request() for the fields of every request, answered(reply, action) and refresh().
  constructor(phone, transport) {
    this.phone = phone;
    this.transport = Object.assign(transport, { listener: this });
    this.action = null; // not yet answered
    this.trouble = ""; // why requests are not being answered
    this.sent = this.answered = Date.now(); // the ids of requests, above any from before a reload
    this.wake = () => this.send();
    addEventListener("online", this.wake);
    document.addEventListener("visibilitychange", this.wake);
  }

  close() {
    this.closed = true;
    removeEventListener("online", this.wake);
    document.removeEventListener("visibilitychange", this.wake);
    clearTimeout(this.timer);
    this.transport.close();
  }

  after(milliseconds, step) {
    clearTimeout(this.timer);
    this.timer = setTimeout(step, milliseconds);
  }

  act(action) {
    Object.assign(this, { action, actionSince: this.sent + 1 });
    this.send();
    this.phone.refresh();
  }

  send() {
    clearTimeout(this.timer);
    if (document.hidden && !this.action) return;
    this.transport.send({ ...this.phone.request(), id: ++this.sent, action: this.action });
    this.after(QUIET_MILLISECONDS, () => this.retryAfter(LOST_MILLISECONDS - QUIET_MILLISECONDS));
  }

  dropped() {
    this.retryAfter(roughly(RETRY_MILLISECONDS));
  }

  retryAfter(milliseconds, trouble = this.phone.t("offline")) {
    this.trouble = trouble;
    this.phone.refresh();
    this.after(milliseconds, () => {
      this.transport.close();
      this.send();
    });
  }

  // A message without a reply says that there is something new to ask for.
  receive({ reply }) {
    if (!reply) return this.send();
    if (reply.id <= this.answered || reply.id > this.sent) return;
    if (reply.trouble) return this.retryAfter(roughly(QUIET_MILLISECONDS), reply.trouble);
    const action = reply.id >= this.actionSince ? this.action : null;
    Object.assign(this, { answered: reply.id, trouble: "", action: action ? null : this.action });
    this.phone.answered(reply, action);
    const rest = this.phone.isWaiting ? WAITING_MILLISECONDS : 1000 * this.transport.restSeconds;
    if (!this.action) this.after(roughly(rest), this.wake);
  }
}
