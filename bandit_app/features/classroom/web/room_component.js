// The same phone inside the dashboard, where room_wire.js carries its requests. See views/phone.py.

class RoomWire {
  constructor(restSeconds) {
    this.restSeconds = restSeconds;
    this.forward = () => this.listener.receive(window.roomWire.data);
  }

  send(request) {
    addEventListener("room-wire", this.forward);
    window.roomWire?.setTriggerValue("request", request);
  }

  close() {
    removeEventListener("room-wire", this.forward);
  }
}

export default function ({ parentElement, data }) {
  const root = parentElement.querySelector(".ba-phone") ?? add(parentElement, "div", "ba-phone");
  const look = JSON.stringify([data.texts.language, data.room]);
  if (root.look !== look || root.phone.connection.closed) {
    root.phone?.close();
    Object.assign(root, { look, phone: new Phone(root, data, new RoomWire(data.rest_seconds)) });
  }
  return () => root.phone.close();
}
