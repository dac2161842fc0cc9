// A key clicks the visible button whose data-key names it.
const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";
let tabbing = false; // someone who moves by Tab needs the space bar for the control that they are on

document.addEventListener("pointerdown", () => (tabbing = false));

document.addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey, altKey, repeat } = event;
  if (event.key === "Tab") tabbing = true;
  if (ctrlKey || metaKey || altKey || target.matches(TYPING) || localStorage.keysOff) return;
  if (event.key === " " && tabbing && target.matches("button:not([data-key=' ']), input, summary")) return;
  const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("[data-key]:not(:disabled)")];
  const button = buttons.find((button) => button.dataset.key === event.key.toLowerCase() && button.offsetParent);
  if (!button) return;
  event.preventDefault();
  if (!repeat) button.click();
});
