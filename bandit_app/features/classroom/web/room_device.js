// What a browser remembers of rooms. Its key is its only credential, as a host and as a participant.

// Where the browser refuses storage, a value lasts until the page is closed.
function recall(name) {
  try {
    return (window.unstored || {})[name] || JSON.parse(localStorage.getItem(`bandit-arena-${name}`));
  } catch (refusal) {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(`bandit-arena-${name}`, JSON.stringify(value));
  } catch (refusal) {
    window.unstored = { ...window.unstored, [name]: value };
  }
}

// 256 random bits. Of `crypto`, a page served over plain HTTP has only getRandomValues.
function deviceKey() {
  if (!/^[0-9a-f]{64}$/.test(recall("device"))) {
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    remember("device", [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("device");
}
