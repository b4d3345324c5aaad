// Corrects the server's guesses about this browser; browser.py is its other half.

const YEAR_SECONDS = 365 * 24 * 3600;

export default function ({ data, setTriggerValue }) {
  const identity = document.cookie.match(`(?:^|; )${data.cookie}=([0-9a-f]{32})`)?.[1] ?? data.identity;
  document.cookie = `${data.cookie}=${identity}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  // Community Cloud frames the app under /~/+/, and shows people the address without it.
  const site = new URL("./", location).href.replace("/~/+/", "/");
  const report = JSON.stringify([identity, site]);
  if ((identity !== data.identity || site !== data.site) && window.arenaReport !== report + data.identity) {
    window.arenaReport = report + data.identity; // once, in case the server does not accept it
    setTriggerValue("report", { identity, site });
  }
}
