// Tells the server which device this is, through the socket and never the address. It needs room_device.js.

export default function ({ data, setTriggerValue }) {
  if (!data.known) setTriggerValue("introduced", { key: deviceKey(), store: recall("hosting") });
  else remember("hosting", data.store);
}
