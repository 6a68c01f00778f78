// A new page or step opens at its top.
let shown;

export default function ({ data }) {
  if (data !== shown) {
    for (const area of document.querySelectorAll(".stMain")) area.scrollTo(0, 0);
  }
  shown = data;
}
