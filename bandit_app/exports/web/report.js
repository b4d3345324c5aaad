// Draws the boards of an exported report. It is appended to the board's scripts.

const boards = [...document.querySelectorAll(".ba-board")].map((root) => [
  root,
  JSON.parse(root.firstChild.textContent),
]);
const drawAll = () => boards.forEach(([root, board]) => drawBoard(root, board));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
drawAll();
