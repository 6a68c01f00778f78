// Forwards the pen, taps and drags to pages/server/live.py, and shows the frames that come back.
import { child, onPick, paint, prefersStill } from "./paint.js";
import { BASE, sleep } from "./server.js";

const ADDRESS = `${BASE}/live-picture`;
const NARROW = 560;
const RETRY = 1000;
const pictures = new WeakMap();

class LivePicture {
  touch = {};

  constructor(root, data) {
    this.still = child(root, "figure-still");
    this.figure = child(root, "figure");
    paint(this.figure, data.first);
    this.listening = new AbortController();
    const on = (target, type, handle) =>
      target.addEventListener(type, handle, { signal: this.listening.signal });
    on(window, "pen", ({ detail }) => this.follow(detail));
    on(window, "resize", () => this.isNarrow !== this.asked.narrow && this.change({}));
    on(this.figure, "pointerdown", (event) =>
      this.drag(event, event.target.closest("[data-drag]")),
    );
    on(window, "pointermove", (event) => this.drag(event, this.handle));
    on(window, "pointerup", () => this.release());
    on(window, "pointercancel", () => this.release());
    onPick(this.figure, (pick) => this.change({ pick: pick === this.touch.pick ? "" : pick }));
  }

  get isNarrow() {
    return this.figure.clientWidth < NARROW;
  }

  update(data) {
    if (data.forgotten !== this.data?.forgotten) this.touch = {};
    this.data = data;
    paint(this.still, data.still);
    this.change({});
  }

  // The example digit stops at once, and a cleared pad lets go of the tapped unit.
  follow(pen) {
    clearTimeout(this.timer);
    for (const overlay of document.querySelectorAll(".ghost")) paint(overlay, "");
    this.change(pen.strokes.length ? pen : { ...pen, pick: "" });
  }

  drag({ clientX, clientY }, handle) {
    if (!handle) return;
    this.handle = handle;
    const { left, top, width, height } = handle.getBoundingClientRect();
    const drag = [handle.dataset.drag, (clientX - left) / width, (clientY - top) / height];
    this.change({ drag, down: true });
  }

  release() {
    if (this.handle) this.change({ down: false });
    this.handle = null;
  }

  // One request at a time, so a slow server or network is asked less often.
  async change(touch) {
    Object.assign(this.touch, touch);
    this.isStale = true;
    if (this.isAsking) return;
    this.isAsking = true;
    // On a slow line, the example's frames would hold up the canvas's script.
    while (document.querySelector(".st-key-pad:not([data-ready])")) await sleep(30);
    while (this.isStale && this.figure.isConnected) {
      this.isStale = false;
      const started = performance.now();
      const wait = await this.ask().catch(() => {
        this.isStale = true;
        return RETRY;
      });
      await sleep(wait - (performance.now() - started));
    }
    this.isAsking = false;
  }

  async ask() {
    const { key, name } = this.data;
    this.asked = { ...this.touch, key, name, narrow: this.isNarrow };
    const response = await fetch(ADDRESS, { method: "POST", body: JSON.stringify(this.asked) });
    if (response.status >= 500) throw new Error(response.statusText);
    if (!response.ok) return 0;
    const { frames, wait } = await response.json();
    dispatchEvent(new CustomEvent("pace", { detail: wait }));
    if (this.touch.strokes && !this.asked.strokes) return 0; // the example, which came too late
    const longest = frames.reduce((best, frame) => (frame.hold > best.hold ? frame : best));
    this.play(prefersStill() ? [frames.at(-1).hold ? longest : frames.at(-1)] : frames, 0);
    return wait;
  }

  play(frames, index) {
    clearTimeout(this.timer);
    const { markup, ghost, hold } = frames[index];
    paint(this.figure, markup);
    for (const overlay of document.querySelectorAll(".ghost")) paint(overlay, ghost);
    if (hold && frames.length > 1 && this.figure.isConnected) {
      this.timer = setTimeout(() => this.play(frames, (index + 1) % frames.length), hold);
    }
  }
}

export default function ({ data, parentElement }) {
  if (!pictures.has(parentElement))
    pictures.set(parentElement, new LivePicture(parentElement, data));
  const picture = pictures.get(parentElement);
  picture.update(data);
  return () => picture.listening.abort();
}
