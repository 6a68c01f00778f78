// Makes Back, the phone's menu and a new page's scrolling behave as they do on other sites.
export function mendNavigation() {
  // Streamlit adds a history entry for each change of address, and one click can make several.
  let mayPush = false;
  const push = history.pushState.bind(history);
  const replace = history.replaceState.bind(history);
  history.pushState = (...entry) => {
    (mayPush ? push : replace)(...entry);
    mayPush = false;
  };
  // Once a setting has overwritten this entry, Back to it would seem to do nothing.
  history.replaceState = (...entry) => {
    const before = location.href;
    replace(...entry);
    mayPush &&= location.href === before;
  };
  for (const gesture of ["pointerdown", "keydown"]) {
    addEventListener(gesture, () => (mayPush = true), true);
  }
  addEventListener("popstate", () => (mayPush = false));

  addEventListener("click", ({ target }) => {
    if (target.closest("[data-testid=stSidebarNavLink]")) {
      document.querySelector("[data-testid=stSidebarCollapseButton] [aria-expanded=true]")?.click();
    }
  });

  // Each page and step has a title of its own, and opens at its top.
  let shown;
  new MutationObserver(() => {
    const title = document.querySelector("h1")?.textContent ?? shown;
    if (shown && title !== shown) document.querySelector(".stMain")?.scrollTo(0, 0);
    shown = title;
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}
