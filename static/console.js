// The console's panels, and working it by keyboard.
const panel = document.getElementById("panel");
const visible = (selector, within = document) => [...within.querySelectorAll(selector)].filter((it) => it.offsetParent);

new MutationObserver(() => panel.open || panel.showModal()).observe(panel, { childList: true });

document.addEventListener("click", ({ target }) => {
  document.getElementById(target.closest("[data-opens]")?.dataset.opens)?.showModal();
});

// Speech input and some screen readers set single keys off by accident.
const keysOn = document.getElementById("keys-on");
keysOn.checked = !localStorage.keysOff;
keysOn.addEventListener("change", () => (localStorage.keysOff = keysOn.checked ? "" : "1"));

// A player's view opens in a window of a phone's size, to be watched beside the console.
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-phone-window]");
  if (link && open(link.href, link.href, `width=390,height=780,left=${screen.availWidth - 390}`)) event.preventDefault();
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.status !== 204) return;
  if (ctx.sourceElement.id === "ready") document.getElementById("reinforce").open = false;
  if (panel.contains(ctx.sourceElement)) {
    panel.close();
    document.activeElement.blur(); // or the space bar would open the panel again
  }
  // The keys work again as soon as what was typed has been taken.
  if (ctx.sourceElement.contains(document.activeElement)) document.activeElement.blur();
});

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (document.activeElement.matches("#now input.die")) ctx.request.body?.set("typing_dice", "1");
});

// A list that was used with the mouse must not keep the space bar.
let pointing = false;
document.addEventListener("pointerdown", () => (pointing = true));
document.addEventListener("change", ({ target }) => pointing && target.matches("#now select") && target.blur());

let expired;
document.addEventListener("time-up", ({ target }) => {
  if (expired !== target.dataset.until) document.querySelector("#now [data-key=' ']").click();
  expired = target.dataset.until;
});

// A box that shows a player's die, or "rolled", is passed over.
const wantsDie = (box) => !box.value && !/^(\d+|rolled)$/.test(box.placeholder);

const JUMPS = {
  h: "#roster input[name=hp]",
  w: "#roster .name",
  g: "#now select, #now .targets input, #ready input",
  a: "#reinforce :is(input, textarea):not([type=hidden])",
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  pointing = false;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  moveFocus(event);
  if (target.matches("select, textarea, input:not([type=checkbox], [type=radio])")) return;
  if (localStorage.keysOff) return;
  if (/^\d$/.test(key)) visible("#now input.die").find(wantsDie)?.focus(); // and the digit lands in it
  if (!(key in JUMPS)) return;
  event.preventDefault();
  if (key === "a") document.getElementById("reinforce").open = true;
  visible(JUMPS[key])[0]?.focus();
});

function moveFocus(event) {
  const { key, target } = event;
  const column = [JUMPS.h, JUMPS.w].find((selector) => target.matches(selector));
  let next;
  if (key === "Escape") target.blur();
  if (key === "Enter" && target.matches("#now input.die") && target.value) {
    const boxes = visible("input.die", target.form);
    next = boxes.slice(boxes.indexOf(target) + 1).find(wantsDie);
  } else if (key === "Enter" && target.matches("#now select")) {
    event.preventDefault();
    target.form.querySelector("[data-key=' ']").click();
  } else if (column && (key === "ArrowDown" || key === "ArrowUp")) {
    const boxes = visible(column);
    next = boxes.at((boxes.indexOf(target) + (key === "ArrowDown" ? 1 : -1)) % boxes.length);
  }
  if (!next) return;
  event.preventDefault();
  next.focus();
}
