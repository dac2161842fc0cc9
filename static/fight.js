// What every screen of a fight needs beyond HTML: the viewer's own label, a countdown, and a screen that stays on.
const root = document.documentElement;
if (localStorage.label) root.dataset.label = localStorage.label;

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-switch-label]")) return;
  const shown = root.dataset.label ?? document.querySelector("[data-labels]").dataset.labels;
  root.dataset.label = localStorage.label = shown === "standard" ? "minus-one" : "standard";
});

setInterval(() => {
  for (const clock of document.querySelectorAll("[data-until]")) {
    const left = Math.max(Math.round(clock.dataset.until - Date.now() / 1000), 0);
    clock.textContent = `${left} s`;
    if (!left) clock.dispatchEvent(new Event("time-up", { bubbles: true }));
  }
}, 500);

// Browsers offer this only on https and localhost, and may refuse on a low battery.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
if (document.body.dataset.socket) {
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}
