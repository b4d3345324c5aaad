// The only writer of the browser's history; history.py is its other half. It is followed by interruptions.js.

const EMBEDDING = ["embed", "embed_options"]; // Streamlit's own parameters, which it hides from the server

function queryOf(wanted) {
  return String(new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => wanted(name))));
}

class Tab {
  push = history.pushState.bind(history);
  replace = history.replaceState.bind(history);

  constructor() {
    history.pushState = history.replaceState = () => {};
    // It captures, so that the report travels with the message that Streamlit sends for the same event.
    addEventListener("popstate", () => this.reportReturn(), true);
    watchInterruptions(this);
  }

  reportReturn() {
    const page = location.pathname.split("/").at(-1);
    const query = queryOf((name) => !EMBEDDING.includes(name));
    this.server.setStateValue("returned", { count: ++this.returns, page, query });
  }

  receive(component) {
    const { data } = component;
    if (data.tab !== this.key) Object.assign(this, { key: data.tab, returns: 0, order: [0, 0] });
    if (data.reports) this.server = component;
    const newer = data.order[0] - this.order[0] || data.order[1] - this.order[1];
    if (newer <= 0 || data.returns !== this.returns) return; // or it was sent before the last Back
    this.order = data.order;
    document.querySelector(":--app").dataset.offline = data.offline; // frame.css shows it
    this.onAnswer?.();
    if (data.query !== null) this.write(data);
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
