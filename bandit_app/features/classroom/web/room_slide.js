// Shows HTML that projector.py wrote. Streamlit's own element for that would drop its mathematics.

export default function ({ parentElement, data }) {
  const slide =
    parentElement.querySelector(".ba-room-slide") ??
    parentElement.appendChild(Object.assign(document.createElement("div"), { className: "ba-room-slide" }));
  slide.innerHTML = data.html;
}
