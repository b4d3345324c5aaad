// The game's arms. Every payout is here already, so a tap is answered without the server.

const STORAGE_KEY = "bandit-arena-games";
const KEPT_GAMES = 30;

// Games by identity, oldest first. Where the browser refuses storage, they last until the page is closed.
function storedGames() {
  try {
    return new Map([...(window.unstoredGames ?? JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? [])]);
  } catch {
    return new Map();
  }
}

function loadGame(data) {
  const { moves, again } = storedGames().get(data.identity) ?? {};
  const isArm = (arm) => Number.isInteger(arm) && arm in data.arms;
  const valid = Array.isArray(moves) && moves.length <= data.rewards.length && moves.every(isArm);
  return { moves: valid ? moves : [], again: Boolean(again) };
}

function saveGame(data, game) {
  const others = [...storedGames()].filter(([identity]) => identity !== data.identity);
  const games = [...others, [data.identity, game]].slice(-KEPT_GAMES);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(games));
  } catch {
    window.unstoredGames = games;
  }
}

class GameView {
  constructor(root, data) {
    const t = (this.t = textsFrom(data.texts));
    Object.assign(this, { root, game: loadGame(data) });
    root.replaceChildren();
    const counters = add(root, "div", "ba-play-counters");
    [this.left, this.last, this.total] = ["left", "start", "total"].map((name) => {
      const counter = add(counters, "div", `ba-play-${name}`);
      return { counter, label: add(counter, "span", "", t(name)), value: add(counter, "b") };
    });
    this.last.counter.ariaLive = "polite";
    this.progress = Object.assign(add(root, "progress"), { max: data.rewards.length, ariaHidden: true });
    const grid = add(root, "div", "ba-play-arms");
    const count = data.arms.length;
    grid.style.cssText = `--wide:${count > 6 ? Math.ceil(count / 2) : count};--narrow:${count > 10 ? 3 : 2}`;
    this.arms = data.arms.map((name, arm) => {
      const button = addButton(grid, "", "", () => this.pull(arm));
      add(button, "strong", "", name);
      return { button, average: add(button, "b"), count: add(button, "span") };
    });
    this.reveal = addButton(root, "ba-play-action", t("reveal"), () => this.send());
    this.again = addButton(root, "ba-play-action", t("again"), () => {
      saveGame(this.data, (this.game = { moves: [], again: true }));
      this.send();
    });
  }

  get over() {
    return this.game.moves.length === this.data.rewards.length;
  }

  receive(data, report) {
    const scrolled = this.data && data.scored !== this.data.scored;
    Object.assign(this, { data, report });
    this.draw();
    if (scrolled) showTop(this.root);
    if (this.over !== data.scored) this.send();
  }

  send() {
    this.report({ identity: this.data.identity, ...this.game });
  }

  pull(arm) {
    if (this.over) return;
    this.game.moves.push(arm);
    saveGame(this.data, this.game);
    this.draw();
    if (!matchMedia("(prefers-reduced-motion)").matches) this.last.value.animate({ scale: [1.35, 1] }, 180);
    if (this.over) this.send();
  }

  draw() {
    const { t, data } = this;
    const { moves } = this.game;
    const paid = moves.map((arm, step) => data.rewards[step][arm]);
    const sum = (rewards) => rewards.reduce((total, reward) => total + reward, 0);
    const decimals = data.bernoulli ? 0 : data.decimals;
    setText(this.left.value, t.number(data.rewards.length - moves.length));
    setText(this.total.value, t.number(sum(paid), decimals));
    setText(this.last.label, moves.length ? t("paid", { arm: data.arms[moves.at(-1)] }) : t("start"));
    setText(this.last.value, t.number(paid.at(-1) ?? NaN, decimals));
    this.progress.value = moves.length;
    this.arms.forEach(({ button, average, count }, arm) => {
      const seen = paid.filter((_, step) => moves[step] === arm);
      setText(average, seen.length ? t.number(sum(seen) / seen.length, data.decimals) : "?");
      setText(count, t(["untried", "once"][seen.length] ?? "average", { count: seen.length }));
      button.classList.toggle("ba-play-latest", arm === moves.at(-1));
      button.disabled = this.over;
    });
    this.root.classList.toggle("ba-play-scored", data.scored);
    this.reveal.hidden = !this.over || data.scored; // for a phone that was offline at the last pull
    this.again.hidden = !data.scored;
  }
}

function showTop(root) {
  root.closest(":--main")?.scrollTo({ top: 0 });
}

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ba-play") ?? add(parentElement, "div", "ba-play");
  const look = JSON.stringify([data.identity, data.texts]);
  if (root.look !== look) {
    if (root.table) showTop(root);
    Object.assign(root, { look, table: new GameView(root, data) });
  }
  root.table.receive(data, (report) => setTriggerValue("report", report));
}
