// Follows the pen over the canvas, and sends Python the strokes. See pad.py.
const IDLE_PACE = 40; // between pictures; a server that asks for more is busy
const PATIENCE = 4000;
const pads = new WeakMap();

// The canvas is in a shadow root, where the page's style sheet does not reach.
const CANVAS_STYLE = new CSSStyleSheet();
CANVAS_STYLE.replaceSync(`
  .dc-toolbar { display: none !important; }
  .dc-root, .dc-scroll, .dc-container, .canvas-container { width: 100% !important; height: 100% !important; }
  .canvas-root, :host > div, :host > div > div { height: 100%; }
  canvas { width: 100% !important; height: 100% !important; border-radius: 14px; }`);

class Pad {
  touched = false;

  constructor(root) {
    this.box = root.closest(".st-key-pad");
    this.listening = new AbortController();
    const on = (target, type, handle) =>
      target.addEventListener(type, handle, { capture: true, signal: this.listening.signal });
    root.insertAdjacentHTML(
      "beforeend",
      `<div class="pad-buttons"><button type="button">Undo</button><button type="button">Clear</button></div><div class="ghost"></div>`,
    );
    const [undo, clear] = root.querySelectorAll("button");
    on(undo, "click", () => this.repaint(this.strokes.slice(0, -1)));
    on(clear, "click", () => this.repaint([]));
    on(this.box, "pointerdown", (event) => this.down(event));
    on(window, "pointermove", (event) => this.move(event));
    on(window, "pointerup", (event) => this.up(event));
    on(window, "pointercancel", (event) => this.up(event));
    on(window, "pace", ({ detail }) => (this.isServerBusy = detail > IDLE_PACE));
    // Strokes that are being held back go before anything else that runs the page.
    on(window, "pointerdown", ({ target }) => this.box.contains(target) || this.flush());
    for (const type of ["keydown", "news", "visibilitychange"])
      on(window, type, () => this.flush());
    this.fitCanvas();
  }

  update({ data, setStateValue }) {
    this.report = setStateValue;
    this.isPatient = data.patient;
    if (!this.touched) {
      this.strokes = data.strokes;
      this.painted = data.painted;
      this.revision = data.revision;
      if (this.painted < this.strokes.length) this.repaint(this.strokes);
    } else if (this.awaited === data.revision) {
      this.awaited = null;
      // The canvas has just started again, which wiped whatever was drawn in the meantime.
      if (this.painted < this.strokes.length) this.repaint(this.strokes);
    }
  }

  fitCanvas() {
    const shadow = this.box.querySelector("[data-testid=stBidiComponentIsolated]")?.shadowRoot;
    if (shadow) shadow.adoptedStyleSheets = [CANVAS_STYLE];
    if (shadow?.querySelector(".upper-canvas")) this.box.dataset.ready = "";
    else if (this.box.isConnected) requestAnimationFrame(() => this.fitCanvas());
  }

  down(event) {
    const [target] = event.composedPath();
    if (!target.matches("canvas.upper-canvas") || !event.isPrimary || event.button) return;
    this.touched = true;
    this.canvas = target;
    this.stroke = [];
    this.move(event);
  }

  move(event) {
    if (!this.stroke || !event.isPrimary) return;
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const inCanvas = (offset) => Math.round((offset * this.canvas.width) / width);
    this.stroke.push([inCanvas(event.clientX - left), inCanvas(event.clientY - top)]);
    this.announce([...this.strokes, this.stroke], true);
  }

  up(event) {
    if (!this.stroke || !event.isPrimary) return;
    this.strokes = [...this.strokes, this.stroke];
    this.stroke = null;
    this.announce(this.strokes, false);
    clearTimeout(this.held);
    if (this.isPatient && this.isServerBusy) this.held = setTimeout(() => this.send(), PATIENCE);
    else this.send();
  }

  repaint(strokes) {
    this.touched = true;
    this.strokes = strokes;
    this.painted = strokes.length;
    this.revision += 1;
    this.awaited = this.revision;
    this.announce(strokes, false);
    this.send();
  }

  // For a live picture, which does not wait for the page to run.
  announce(strokes, down) {
    dispatchEvent(new CustomEvent("pen", { detail: { strokes, down } }));
  }

  flush() {
    if (this.held) this.send();
  }

  send() {
    clearTimeout(this.held);
    this.held = null;
    this.report("pen", { strokes: this.strokes, painted: this.painted, revision: this.revision });
  }
}

export default function (component) {
  const root = component.parentElement;
  if (!pads.has(root)) pads.set(root, new Pad(root));
  pads.get(root).update(component);
  return () => pads.get(root).listening.abort();
}
