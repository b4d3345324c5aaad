// Keeps the short timers that have yet to fire, such as a control's wait before it tells the server.
{
  const [start, clear] = [window.setTimeout, window.clearTimeout];
  const pending = (window.pendingTimers = new Set());
  window.setTimeout = (call, wait = 0, ...rest) => {
    const timer = start(() => (pending.delete(timer), call(...rest)), wait);
    if (wait <= 400) pending.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (pending.delete(timer), clear(timer));
}
