// The light page: a phone that talks to routes.py, with no Streamlit. See phone_page.py.

class RoomSocket {
  constructor(restSeconds) {
    this.restSeconds = restSeconds;
    this.socket = null;
  }

  send(request) {
    this.latest = JSON.stringify(request);
    if (!this.socket) this.open();
    else if (this.socket.readyState === WebSocket.OPEN) this.socket.send(this.latest);
  }

  open() {
    const socket = new WebSocket(location.origin.replace("http", "ws") + location.pathname);
    const whileCurrent = (type, handle) =>
      socket.addEventListener(type, (event) => {
        if (socket === this.socket) handle(event);
      });
    whileCurrent("open", () => socket.send(this.latest));
    whileCurrent("message", (event) => this.listener.receive(JSON.parse(event.data)));
    whileCurrent("close", () => {
      this.socket = null;
      this.listener.dropped();
    });
    this.socket = socket;
  }

  close() {
    if (this.socket) this.socket.close();
    this.socket = null;
  }
}

function addressWith(name, value) {
  const address = new URL(location.href);
  address.searchParams.set(name, value);
  return address.href;
}

// The address names the room that the phone is in, or a reload would open the one that it was sent to.
function showRoomInAddress(code) {
  history.replaceState(history.state, "", addressWith("room", code));
  for (const link of document.querySelectorAll("a[hreflang]")) link.href = addressWith("lang", link.hreflang);
}

function startPage(data) {
  const room = new URLSearchParams(location.search).get("room") || "";
  const transport = new RoomSocket(data.rest_seconds);
  if (room) showRoomInAddress(room);
  new Phone(document.querySelector(".ba-phone"), { ...data, room }, transport, showRoomInAddress);
}

startPage(JSON.parse(document.getElementById("phone-data").textContent));
