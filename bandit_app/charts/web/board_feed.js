// Hands newer figures to a board that is already mounted, so it fills in without a blank frame.

export default function ({ data }) {
  let timer;
  const feed = () => {
    const root = document.querySelector(`.st-key-${data.key} .ba-board`);
    if (root?.board) drawBoard(root, data.board, root.board.onPick);
    else timer = setTimeout(feed, 30);
  };
  timer = setTimeout(feed, 30); // after the board's own update, if both arrive together
  return () => clearTimeout(timer);
}
