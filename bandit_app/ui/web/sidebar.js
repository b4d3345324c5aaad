// Streamlit remembers for good that the sidebar was opened, and then ignores initial_sidebar_state: the menu
// would cover every page that a phone loads, and stay beside every slide. So "open" is forgotten once the
// visitor turns to the page or leaves it. Any sooner, and a change of width would close a sidebar in use.

const SIDEBAR_COLLAPSED = "stSidebarCollapsed-"; // the base path follows

function forgetOpenSidebar() {
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(SIDEBAR_COLLAPSED) && localStorage[key] === "false") localStorage.removeItem(key);
  } catch {
    // Without storage, Streamlit remembers nothing.
  }
}

function keepSidebarOpenOnlyWhileUsed() {
  addEventListener("click", ({ target }) => target.closest(":--main") && forgetOpenSidebar(), true);
  addEventListener("visibilitychange", () => document.hidden && forgetOpenSidebar());
  addEventListener("pagehide", forgetOpenSidebar);
}
