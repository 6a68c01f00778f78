// Where the app is served from, under any base path.
export const BASE = document.querySelector("script[src*='/static/']").src.split("/static/")[0];

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
