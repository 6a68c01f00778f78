// Plays frames that Python drew.
import { child, paint, prefersStill } from "./paint.js";

const players = new WeakMap();
const icon = (path) => `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>`;
const PLAY = `${icon("M4 2l10 6-10 6z")}Play`;
const PAUSE = `${icon("M3 2h4v12H3zM9 2h4v12H9z")}Pause`;
const CONTROLS = `
  <button type="button" class="play"></button>
  <button type="button" aria-label="Step back">${icon("M3 3h2v10H3zM13 3L6 8l7 5z")}</button>
  <button type="button" aria-label="Step forward">${icon("M11 3h2v10h-2zM3 3l7 5-7 5z")}</button>
  <input type="range" min="0" aria-label="Scrub"><output></output>`;

class Player {
  constructor(root) {
    this.still = child(root, "figure-still");
    this.figure = child(root, "figure");
    const bar = child(root, "player");
    bar.innerHTML = CONTROLS;
    let back, forward;
    [this.button, back, forward, this.scrubber, this.label] = bar.children;
    this.button.onclick = () => (this.timer ? this.pauseAt(this.index) : this.play());
    back.onclick = () => this.pauseAt(this.index - 1);
    forward.onclick = () => this.pauseAt(this.index + 1);
    this.scrubber.oninput = () => this.pauseAt(this.scrubber.valueAsNumber);
  }

  load(data) {
    const isSame = this.data?.frames.join() === data.frames.join();
    this.data = data;
    if (isSame) return;
    this.last = data.frames.length - 1;
    this.scrubber.max = this.last;
    paint(this.still, data.still);
    this.pauseAt(this.last);
    if (!prefersStill()) this.play();
  }

  play() {
    if (this.index === this.last) this.show(0);
    this.button.innerHTML = PAUSE;
    this.timer = setInterval(() => {
      if (this.index + 1 < this.last) this.show(this.index + 1);
      else this.pauseAt(this.last);
    }, this.data.milliseconds);
  }

  pauseAt(index) {
    clearInterval(this.timer);
    this.timer = null;
    this.button.innerHTML = PLAY;
    this.show(Math.max(0, Math.min(index, this.last)));
  }

  show(index) {
    this.index = index;
    this.scrubber.value = index;
    this.label.textContent = this.data.labels[index];
    paint(this.figure, this.data.frames[index]);
  }
}

export default function ({ data, parentElement }) {
  if (!players.has(parentElement)) players.set(parentElement, new Player(parentElement));
  const player = players.get(parentElement);
  player.load(data);
  return () => clearInterval(player.timer);
}
