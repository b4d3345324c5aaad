// Shows a frame in place of the page's own verdict and charts, and puts those back.

const inPage = (key) => document.querySelector(`.st-key-${key}`);

// Streamlit's text stays where it is, hidden, so that nothing moves under the finger.
function coverText(container, [headline, rest]) {
  container.dataset.covered = "";
  const cover = container.querySelector(":scope > .ba-cover") ?? add(container, "div", "ba-cover");
  const text = document.createElement("p");
  add(text, "strong").textContent = headline;
  text.append(` ${rest}`);
  cover.replaceChildren(text);
  if (text.offsetHeight > cover.clientHeight + 2)
    text.style.zoom = Math.sqrt(cover.clientHeight / text.offsetHeight) * 0.95;
}

class PreviewScreen {
  // `extremes` are frames whose curves the axes must have room for.
  constructor(root, extremes = []) {
    this.root = root;
    this.tag = add(root, "div", "ba-tag");
    root.previewed = true;
    holdAxes(root.board, extremes);
    this.others = [...document.querySelectorAll(".ba-board")].filter((board) => board !== root);
    for (const board of this.others) board.style.opacity = 0.3;
  }

  show(frame, label) {
    this.frame = frame;
    this.tag.textContent = `${label} = ${frame.preview.value}`;
    for (const [key, text] of Object.entries(frame.preview.texts))
      if (inPage(key)) coverText(inPage(key), text);
    const drawn = drawBoard(this.root, frame, null);
    markOverflow(this.root.board, frame.preview.overflow);
    return drawn;
  }

  // `scene` names what the page itself now shows. Its board may still be on its way.
  end(scene) {
    const { root, frame } = this;
    this.tag.remove();
    for (const cover of document.querySelectorAll(".ba-cover")) {
      delete cover.parentElement.dataset.covered;
      cover.remove();
    }
    for (const board of this.others) board.style.opacity = "";
    root.previewed = false;
    if (!root.board) return;
    releaseAxes(root.board);
    drawBoard(root, frame?.preview.scene === scene ? frame : root.own.board, root.own.onPick);
  }
}
