// Makes Back and the phone's menu behave as they do on other sites.

// Streamlit adds a history entry for each change of address, and one click can make several.
let mayPush = false;
const push = history.pushState.bind(history);
history.pushState = (...entry) => {
  if (mayPush) push(...entry);
  else history.replaceState(...entry);
  mayPush = false;
};
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => (mayPush = true), true);
}
addEventListener("popstate", () => (mayPush = false));

addEventListener("click", ({ target }) => {
  if (target.closest("[data-testid=stSidebarNavLink]")) {
    document.querySelector("[data-testid=stSidebarCollapseButton] [aria-expanded=true]")?.click();
  }
});

export default function () {}
