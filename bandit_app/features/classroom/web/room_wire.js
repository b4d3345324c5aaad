// The part of a phone that reruns for every request. A script travels with each answer, so this one is tiny.
export default function (component) {
  window.roomWire = component;
  dispatchEvent(new Event("room-wire"));
}
