// Mounts a board in Streamlit. It is appended to board.js.

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ba-board") ?? add(parentElement, "div", "ba-board");
  window.plotlyLoading ??= new Promise((onload) => {
    Object.assign(add(document.head, "script"), { onload, src: data.plotly });
  });
  const onPick = data.pickable ? (value) => setTriggerValue("picked", value) : null;
  window.plotlyLoading.then(() => drawBoard(root, data, onPick));
  return () => clearBoard(root);
}
