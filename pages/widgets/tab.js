// Holds the key to this tab's work, and shows it to the server after a reload or a dropped link.
import { mendNavigation } from "./links.js";
import { BASE } from "./server.js";

mendNavigation(); // once, as this module loads

const STORED = `digit-lab ${BASE}`;

export default function ({ data, setStateValue }) {
  const claim = () =>
    setStateValue("claim", { key: sessionStorage.getItem(STORED), at: Date.now() });
  const stored = sessionStorage.getItem(STORED);
  const isKnown = !stored || stored === data.key || stored === data.answered;
  if (isKnown) sessionStorage.setItem(STORED, data.key);
  if (!isKnown || (data.must_say && !data.answered)) claim();
  // Until the server has answered, the page is a newcomer's and not this visitor's.
  document.body.classList.toggle("resuming", !isKnown);

  // Streamlit does not run the page on reconnecting, so what was done offline would go unread.
  window.connectionWatcher?.disconnect();
  window.connectionWatcher = new MutationObserver(claim);
  window.connectionWatcher.observe(document.querySelector(".stApp"), {
    attributeFilter: ["data-test-connection-state"],
  });
}
