// A game on one's own. Every payout is here already, so a tap is answered without the server.
// The moves are kept in storage alone, so that two tabs play one game together.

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
  const valid = Array.isArray(moves) && moves.length <= data.pulls && moves.every(isArm);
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

// Finishing a game shows its arms, which are the same at every length.
function hasSeenTruth(data) {
  const games = storedGames();
  return data.identity_by_length.some((identity, index) => {
    const game = games.get(identity);
    return game?.again || game?.moves?.length === index + 1;
  });
}

class GameView {
  constructor(root, data) {
    const t = textsFrom(data.texts);
    this.root = root;
    root.replaceChildren();
    this.arms = new ArmsView(root, data, (arm) => this.pull(arm));
    this.reveal = addButton(root, "ba-play-action", t("reveal"), () => this.send());
    this.again = addButton(root, "ba-play-action", t("again"), () => {
      saveGame(this.data, { moves: [], again: true });
      this.refresh();
    });
  }

  receive(data, report) {
    if (this.data && data.scored !== this.data.scored) showTop(this.root);
    Object.assign(this, { data, report });
    this.refresh();
  }

  send() {
    this.report({ identity: this.data.identity, ...loadGame(this.data) });
  }

  pull(arm) {
    const { moves } = loadGame(this.data);
    if (moves.length < this.data.pulls)
      saveGame(this.data, { moves: [...moves, arm], again: hasSeenTruth(this.data) });
    this.refresh();
  }

  // Draws the stored game, and tells the server when it has ended or begun again.
  refresh() {
    const { data } = this;
    const { moves } = loadGame(data);
    const over = moves.length === data.pulls;
    this.arms.draw(
      moves,
      moves.map((arm, step) => data.rewards[step][arm]),
    );
    this.root.classList.toggle("ba-play-scored", data.scored);
    this.reveal.hidden = !over || data.scored; // for a phone that was offline at the last pull
    this.again.hidden = !data.scored;
    if (over !== data.scored) this.send();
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
  root.followOtherTabs ??= (event) => event.key === STORAGE_KEY && root.table.refresh();
  addEventListener("storage", root.followOtherTabs);
  return () => removeEventListener("storage", root.followOtherTabs);
}
