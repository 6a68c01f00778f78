// Paints a figure that Python drew, and reports clicks on it.
import { child, onPick, paint } from "./paint.js";

export default function ({ data, parentElement, setTriggerValue }) {
  const figure = child(parentElement, "figure");
  paint(figure, data.markup);
  onPick(figure, (pick) => setTriggerValue("pick", pick));
}
