// Waits for news of the class from pages/server/news.py, and has the page run again.
import { BASE, sleep } from "./server.js";

const ADDRESS = `${BASE}/class-news`;
const CALM = 300; // a burst of votes makes one run
const RETRY = 1000;
const listeners = new WeakMap();

// A run asked for during another would carry the settings from before it, and undo a click.
let touchedAt = 0;
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => (touchedAt = Date.now()), true);
}
const isBusy = () =>
  Date.now() - touchedAt < CALM || !document.querySelector("[data-test-script-state=notRunning]");

async function listen(state) {
  const { signal } = state.stop;
  while (!signal.aborted) {
    const headers = { "x-tab": state.key, "x-seen": state.seen };
    const response = await fetch(ADDRESS, { method: "POST", headers, signal }).catch(() => null);
    const news = response?.ok ? await response.json() : null;
    while (news > state.seen && isBusy() && !signal.aborted) await sleep(30);
    if (news > state.seen) {
      state.seen = news;
      dispatchEvent(new Event("news"));
      state.report("news", news);
    }
    await sleep(news === null ? RETRY : CALM);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const isNew = !listeners.has(parentElement);
  if (isNew) listeners.set(parentElement, { stop: new AbortController() });
  const state = Object.assign(listeners.get(parentElement), data, { report: setTriggerValue });
  if (isNew) listen(state);
  return () => state.stop.abort();
}
