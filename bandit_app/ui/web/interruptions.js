// Streamlit leaves a page as it stands after the header's Stop, and after a connection returns.

function watchInterruptions(tab) {
  const app = document.querySelector(":--app");
  const now = () => ({
    connected: app.matches(":--connected"),
    stopping: app.matches(":--stopping"),
    idle: app.matches(":--idle"),
  });
  let before = now();
  new MutationObserver(() => {
    const state = now();
    if (state.connected && !before.connected) reopen(tab, app);
    if (state.idle && !before.idle && !tab.awaitsAnswer) app.inert = false; // a new session starts idle
    if (state.idle && before.stopping) tab.server.setTriggerValue("stopped", true);
    before = state;
  }).observe(app, { attributes: true });
  new MutationObserver(() => closeConnectionDialog(app)).observe(document.body, { childList: true });
}

// Streamlit's dialog is in English and covers the page. frame.css shows a line in its place.
function closeConnectionDialog(app) {
  if (app.matches(":--connected")) return;
  for (const dialog of document.querySelectorAll(":--dialog")) {
    if (dialog.querySelector("h2")?.textContent === "Connection error")
      dialog.querySelector("button").click();
  }
}

// A restarted server knows none of the page's controls, so they wait until it has drawn the address afresh.
function reopen(tab, app) {
  const { key } = tab;
  app.inert = tab.awaitsAnswer = true;
  tab.onAnswer = () => {
    tab.awaitsAnswer = false;
    if (tab.key === key || app.matches(":--idle")) app.inert = false; // a quick run is never seen running
  };
  dispatchEvent(new PopStateEvent("popstate"));
}
