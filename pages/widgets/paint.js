// Shows markup by changing only what differs, so that pictures do not blink and CSS can ease.
export function paint(target, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  match(target, template.content);
}

function match(shown, wanted) {
  const [olds, news] = [[...shown.childNodes], [...wanted.childNodes]];
  for (const [index, node] of news.entries()) {
    const old = olds[index];
    if (!old) shown.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) {
      if (old.data !== node.data) old.data = node.data;
    } else if (!old.isEqualNode(node)) {
      for (const { name } of [...old.attributes]) {
        if (!node.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      match(old, node);
    }
  }
  for (const extra of olds.slice(news.length)) extra.remove();
}

// The component's one child of this class, made on first use.
export function child(parent, kind) {
  if (!parent.querySelector(`:scope > .${kind}`)) {
    parent.insertAdjacentHTML("beforeend", `<div class="${kind}"></div>`);
  }
  return parent.querySelector(`:scope > .${kind}`);
}

// Reports the `data-pick` of whatever is clicked, or chosen with Enter.
export function onPick(target, report) {
  const pick = (event) => {
    const picked = event.target.closest("[data-pick]");
    if (picked) report(picked.dataset.pick);
  };
  target.onclick = pick;
  target.onkeydown = (event) => {
    if (event.key === "Enter") pick(event);
  };
}

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
