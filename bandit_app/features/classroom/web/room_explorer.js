// A page of the dashboard in a frame over the phone's screen. The phone goes on following the room beneath
// it, so the bar at the top can say when the student is wanted back.

class Explorer {
  constructor(t) {
    this.t = t;
    this.cover = null;
    this.close = this.close.bind(this);
  }

  open(address) {
    this.close();
    this.cover = add(document.body, "div", "ba-explorer");
    const bar = add(this.cover, "div", "ba-explorer-bar");
    addButton(bar, "", `← ${this.t("explore.back")}`, this.close).focus();
    this.news = setAttributes(add(bar, "span"), { role: "alert" });
    setAttributes(add(this.cover, "iframe"), { src: address, title: this.t("explore.title") });
    history.pushState(history.state, ""); // so that Back returns to the room
    addEventListener("popstate", this.close);
  }

  close() {
    removeEventListener("popstate", this.close);
    if (this.cover) this.cover.remove();
    this.cover = null;
  }

  follow(screen) {
    if (!this.cover) return;
    const wanted = ["question", "game", "entry"].includes(screen.kind);
    setText(this.news, wanted ? this.t(`explore.news.${screen.kind}`) : "");
    this.cover.classList.toggle("ba-explorer-wanted", wanted);
  }
}
