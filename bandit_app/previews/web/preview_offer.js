// Hands a run's offer to preview.js, which is fetched once, after the board's own scripts.

function announce(offer) {
  window.previewOffer = offer;
  dispatchEvent(new Event("previewoffer"));
}

async function loadPreviewScripts(addresses) {
  while (!window.boardScripts) await new Promise(requestAnimationFrame);
  await window.boardScripts.done;
  for (const src of addresses)
    document.head.append(Object.assign(document.createElement("script"), { src, async: false }));
}

export default function ({ data, parentElement }) {
  window.previewScripts ??= loadPreviewScripts(data.scripts);
  announce(data);
  return () =>
    setTimeout(() => window.previewOffer === data && !parentElement.isConnected && announce(undefined));
}
