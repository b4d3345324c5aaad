// The results that a host's browser keeps, one room's for each database. See views/kept_results.py.

const DAY_MILLISECONDS = 86_400_000;

function changeCopies(change) {
  const copies = recall("results") ?? {};
  change(copies);
  remember("results", copies);
  return copies;
}

function offerCopy(parent, t, language, copy, forget) {
  const box = add(parent, "div", "ba-room-kept");
  const time = new Date(copy.time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  add(box, "p", "", t("about", { code: copy.code, time }));
  const href = `data:application/zip;base64,${copy.archive}`;
  setAttributes(add(box, "a", "", t("download")), { href, download: `room-${copy.code}.zip` });
  addButton(box, "", t("forget"), () => {
    if (!confirm(t("confirm"))) return;
    forget();
    box.remove();
  });
}

export default function ({ parentElement, data }) {
  const copies = changeCopies((kept) => {
    if (data.keep) kept[data.store] = { ...data.keep, time: Date.now() };
    else if (!data.hosting) delete kept[data.store];
    for (const [store, { time }] of Object.entries(kept)) {
      if (Date.now() - time > data.days * DAY_MILLISECONDS) delete kept[store];
    }
  });
  if (data.keep) return;
  const list = parentElement.querySelector(".ba-room-copies") ?? add(parentElement, "div", "ba-room-copies");
  list.replaceChildren();
  for (const [store, copy] of Object.entries(copies).filter(([store]) => store !== data.store)) {
    offerCopy(list, textsFrom(data.texts), data.texts.language, copy, () =>
      changeCopies((kept) => delete kept[store]),
    );
  }
}
