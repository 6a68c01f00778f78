// Two buttons whose presses are added up here, because Streamlit merges quick presses of its own.
import { child } from "./paint.js";

export default function ({ parentElement, setStateValue }) {
  const bar = child(parentElement, "pad-buttons");
  if (bar.children.length) return;
  const pair = Math.random(); // tells these buttons from those before a reload
  let quarters = 0;
  for (const [label, way] of Object.entries({ "↺ Rotate left": -1, "↻ Rotate right": 1 })) {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.onclick = () => {
      quarters += way;
      setStateValue("pressed", { pair, quarters });
    };
    bar.append(button);
  }
}
