// A game's counters and a button per arm. Whoever uses it keeps the moves and decides what they pay.

class ArmsView {
  // `game` has arms (their names), pulls, bernoulli, decimals and texts (those of play.table).
  constructor(root, game, onPull) {
    const t = (this.t = textsFrom(game.texts));
    this.game = game;
    const counters = add(root, "div", "ba-play-counters");
    [this.left, this.last, this.total] = ["left", "start", "total"].map((name) => {
      const counter = add(counters, "div", `ba-play-${name}`);
      return { counter, label: add(counter, "span", "", t(name)), value: add(counter, "b") };
    });
    this.last.counter.setAttribute("aria-live", "polite");
    this.progress = setAttributes(add(root, "progress"), { max: game.pulls, "aria-hidden": true });
    const grid = add(root, "div", "ba-play-arms");
    const count = game.arms.length;
    grid.style.cssText = `--wide:${count > 6 ? Math.ceil(count / 2) : count};--narrow:${count > 10 ? 3 : 2}`;
    this.arms = game.arms.map((name, arm) => {
      const button = addButton(grid, "", "", () => onPull(arm));
      add(button, "strong", "", name);
      return { button, average: add(button, "b"), count: add(button, "span") };
    });
  }

  // The arms pulled so far, and what each pull paid.
  draw(moves, paid) {
    const { t, game } = this;
    const sum = (rewards) => rewards.reduce((total, reward) => total + reward, 0);
    const decimals = game.bernoulli ? 0 : game.decimals;
    const latest = moves[moves.length - 1];
    setText(this.left.value, t.number(game.pulls - moves.length));
    setText(this.total.value, t.number(sum(paid), decimals));
    setText(this.last.label, moves.length ? t("paid", { arm: game.arms[latest] }) : t("start"));
    setText(this.last.value, t.number(paid.length ? paid[paid.length - 1] : NaN, decimals));
    // Another class names another animation, which starts it afresh.
    if (moves.length > this.drawn)
      this.last.value.className = moves.length % 2 ? "ba-play-odd" : "ba-play-even";
    this.progress.value = this.drawn = moves.length;
    this.arms.forEach(({ button, average, count }, arm) => {
      const seen = paid.filter((_, step) => moves[step] === arm);
      setText(average, seen.length ? t.number(sum(seen) / seen.length, game.decimals) : "?");
      setText(count, t(["untried", "once"][seen.length] || "average", { count: seen.length }));
      button.classList.toggle("ba-play-latest", arm === latest);
      button.disabled = moves.length === game.pulls;
    });
  }
}
