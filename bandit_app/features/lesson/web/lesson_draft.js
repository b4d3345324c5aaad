// Keeps the draft of a lesson in the browser. views/keeping.py is its other half.

const DRAFT = "bandit-arena-lesson-draft";

function storedDraft() {
  try {
    return localStorage.getItem(DRAFT);
  } catch {
    return null;
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  const tab = (window.lessonDraft ??= {});
  if (data.edit && data.edit !== tab.edit) {
    try {
      localStorage.setItem(DRAFT, data.text);
      Object.assign(tab, { edit: data.edit, seen: data.text, refused: false });
    } catch {
      tab.refused = true;
    }
  }
  const warning =
    parentElement.querySelector(".ba-draft-unkept") ??
    parentElement.appendChild(Object.assign(document.createElement("p"), { className: "ba-draft-unkept" }));
  warning.textContent = tab.refused ? data.unkept : "";

  const report = (asked) => {
    const text = storedDraft();
    if (asked || text !== tab.seen) setTriggerValue("kept", { text: tab.refused ? null : text });
    tab.seen = text;
  };
  report(!data.known);
  tab.listening?.abort();
  const listening = (tab.listening = new AbortController());
  addEventListener("storage", () => report(false), { signal: listening.signal });
  return () => listening.abort();
}
