// The only writer of the browser's history; history.py is its other half.
// It needs interruptions.js, sidebar.js and taps.js.

const EMBEDDING = ["embed", "embed_options"]; // Streamlit's own parameters, which it hides from the server
const KEPT = "bandit-arena-pages"; // in the tab's storage: every page's parameters, and the address they belong to

function queryOf(wanted) {
  return String(
    new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => wanted(name))),
  );
}

function currentAddress() {
  return { page: location.pathname.split("/").at(-1), query: queryOf((name) => !EMBEDDING.includes(name)) };
}

// The other pages' parameters, if the tab is still at the address where they were kept. Another link starts afresh.
function keptPages() {
  try {
    const { address, pages } = JSON.parse(sessionStorage.getItem(KEPT));
    return address === JSON.stringify(currentAddress()) ? pages : {};
  } catch {
    return {};
  }
}

function keepPages(pages) {
  try {
    sessionStorage.setItem(KEPT, JSON.stringify({ address: JSON.stringify(currentAddress()), pages }));
  } catch {
    // Without storage, a reload keeps what the address holds.
  }
}

class Tab {
  push = history.pushState.bind(history);
  replace = history.replaceState.bind(history);

  constructor() {
    history.pushState = history.replaceState = () => {};
    // It captures, so that the report travels with the message that Streamlit sends for the same event.
    addEventListener("popstate", () => this.reportReturn(), true);
    watchInterruptions(this);
    dropSecondTaps();
    sendTypingBeforeTaps();
    keepSidebarOpenOnlyWhileUsed();
  }

  reportReturn() {
    this.server.setStateValue("returned", { count: ++this.returns, ...currentAddress() });
  }

  // A new session, after a reload or a restart of the server, knows only the page that it opened on.
  introduce({ data, setStateValue }) {
    Object.assign(this, { key: data.tab, returns: 0, order: [0, 0], kept: keptPages() });
    const isNews = ([page, params]) => page !== data.here && Object.keys(params).length > 0;
    if (Object.entries(this.kept).some(isNews)) setStateValue("kept", this.kept);
  }

  receive(component) {
    const { data } = component;
    if (data.tab !== this.key) this.introduce(component);
    if (data.reports) this.server = component;
    const newer = data.order[0] - this.order[0] || data.order[1] - this.order[1];
    if (newer <= 0 || data.returns !== this.returns) return; // or it was sent before the last Back
    this.order = data.order;
    document.querySelector(":--app").dataset.offline = data.offline; // frame.css shows it
    this.onAnswer?.();
    if (data.query !== null) this.write(data);
    keepPages({ ...this.kept, ...data.pages });
  }

  write({ page, query, action }) {
    const address = new URL(`./${page}`, location);
    address.search = [query, queryOf((name) => EMBEDDING.includes(name))].filter(Boolean).join("&");
    if (address.pathname + address.search === location.pathname + location.search) return;
    (action && action !== this.action ? this.push : this.replace)(null, "", address);
    this.action = action;
  }
}

export default function (component) {
  (window.arenaTab ??= new Tab()).receive(component);
}
