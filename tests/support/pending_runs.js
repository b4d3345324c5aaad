// Knows whether a run that the page asked for has yet to end. Streamlit calls itself idle until the server
// answers, so this listens to its socket.
{
  const [ASKS_FOR_RUN, RUN_BEGAN, RUN_ENDED] = [11, 4, 6]; // fields of Streamlit's BackMsg and ForwardMsg
  const send = WebSocket.prototype.send;

  // The numbers of a protobuf message's fields. Those of these two messages are integers or have a length.
  function fieldsOf(bytes) {
    const fields = [];
    let at = 0;
    const integer = () => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * integer());
    while (at < bytes.length) {
      const tag = integer();
      const length = integer();
      fields.push(tag >> 3);
      if (tag % 8 === 2) at += length;
    }
    return fields;
  }

  function onMessage({ data }) {
    const fields = fieldsOf(new Uint8Array(data));
    if (fields.includes(RUN_BEGAN)) window.pendingRun = "begun";
    if (fields.includes(RUN_ENDED) && window.pendingRun === "begun") window.pendingRun = null;
  }

  const onClose = () => (window.pendingRun = null);

  WebSocket.prototype.send = function (data) {
    if (this.url.endsWith("/_stcore/stream") && fieldsOf(data).includes(ASKS_FOR_RUN)) {
      window.pendingRun = "asked";
      this.addEventListener("message", onMessage);
      this.addEventListener("close", onClose);
    }
    send.call(this, data);
  };
}
