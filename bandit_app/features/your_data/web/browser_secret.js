// Keeps the secret under which the server holds this tab's tables, and gives it back after a reload.

const NAME = "bandit-arena-tables";

export default function ({ data, setTriggerValue }) {
  let kept = data.secret;
  try {
    kept = sessionStorage.getItem(NAME) ?? kept;
    sessionStorage.setItem(NAME, kept);
  } catch {
    // Without storage, the tables last until the next reload.
  }
  if (kept !== data.secret && window.refusedSecret !== data.secret) {
    window.refusedSecret = data.secret;
    setTriggerValue("kept", kept);
  }
}
