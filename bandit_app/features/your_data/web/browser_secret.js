// Keeps the secret under which the server holds this browser's tables, for a reload or a new tab.

const NAME = "bandit-arena-tables";

export default function ({ data, setTriggerValue }) {
  let kept = data.secret;
  try {
    kept = localStorage.getItem(NAME) ?? kept;
    localStorage.setItem(NAME, kept);
  } catch {
    // Without storage, the tables last until the next reload.
  }
  if (kept !== data.secret && window.refusedSecret !== data.secret) {
    window.refusedSecret = data.secret;
    setTriggerValue("kept", kept);
  }
}
