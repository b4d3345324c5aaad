// A link and a button that copies it.

export default function ({ parentElement, data }) {
  const box =
    parentElement.querySelector(".ba-copy") ?? parentElement.appendChild(document.createElement("div"));
  const field = Object.assign(document.createElement("textarea"), {
    value: data.link,
    readOnly: true,
    rows: 4,
    ariaLabel: data.texts.link,
  });
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: data.texts.copy,
  });
  button.addEventListener("click", () => {
    field.select();
    // navigator.clipboard does not exist on the plain http of a classroom network.
    if (document.execCommand("copy")) button.textContent = data.texts.copied;
  });
  box.className = "ba-copy";
  box.replaceChildren(field, button);
}
