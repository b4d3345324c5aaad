// Keeps what is about to happen: short timers, such as a control's wait before it tells the server, and
// components' scripts, which Streamlit loads from blobs after it has drawn their places.
{
  const [start, clear, addressOf] = [window.setTimeout, window.clearTimeout, URL.createObjectURL];
  const pending = (window.pendingTasks = new Set());
  window.setTimeout = (call, wait = 0, ...rest) => {
    const timer = start(() => (pending.delete(timer), call(...rest)), wait);
    if (wait <= 400) pending.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (pending.delete(timer), clear(timer));
  URL.createObjectURL = (blob) => {
    const address = addressOf(blob);
    if (blob.type === "text/javascript") {
      pending.add(address);
      import(address).finally(() => pending.delete(address));
    }
    return address;
  };
}
