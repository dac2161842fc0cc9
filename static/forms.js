// Forms: what was typed outlives pushes, each submission acts once, and refusals show beside their fields.
// combat/replies.py is the other half.
const FIELDS = "select, textarea, input:not([type=hidden], [type=file], [type=submit])";
const CONTROLS = `${FIELDS}, button, summary, a`;
const SAVED = 0;
const PUSH_MS = 3000;

const touched = new WeakMap(); // field → when it was last edited, or SAVED
const attempts = new WeakMap(); // form or button → its last submission that did not succeed
const refusals = new Map(); // form → {field name: message}

document.addEventListener("input", ({ target }) => {
  const group = target.type === "radio" && target.form?.querySelectorAll(`[name="${CSS.escape(target.name)}"]`);
  for (const field of group || [target]) touched.set(field, performance.now());
});

// A control is known by its name and the ids around it, so one under a new id starts afresh.
function controlsByPlace(root) {
  const controls = new Map();
  for (const control of root.querySelectorAll(CONTROLS)) {
    let place = `${control.tagName} ${control.name} ${isTick(control) || control.type === "submit" ? control.value : ""}`;
    for (let around = control; around !== root; around = around.parentElement) place += around.id && ` ${around.id}`;
    while (controls.has(place)) place += "+";
    controls.set(place, control);
  }
  return controls;
}

const isTick = (field) => field.type === "checkbox" || field.type === "radio";

function read(field) {
  if (isTick(field)) return field.checked;
  return field.options ? [...field.selectedOptions].map((option) => option.value) : field.value;
}

function write(field, state) {
  if (isTick(field)) field.checked = state;
  else if (field.multiple) for (const option of field.options) option.selected = state.includes(option.value);
  else if (field.options) field.selectedIndex = [...field.options].findIndex((option) => option.value === state[0]);
  else if (field.value !== state) field.value = state;
}

function followServer(field) {
  touched.delete(field);
  if (!field.options) return write(field, isTick(field) ? field.defaultChecked : field.defaultValue);
  const chosen = [...field.options].filter((option) => option.defaultSelected).map((option) => option.value);
  write(field, chosen.length || field.multiple ? chosen : [field.options[0]?.value]);
}

// A reply can outrun its push, so what was saved stays on show until that has had time to come.
let pushDue;
function keepUntilPushed(field) {
  touched.set(field, SAVED);
  clearTimeout(pushDue);
  pushDue = setTimeout(() => {
    for (const it of document.querySelectorAll(FIELDS)) if (touched.get(it) === SAVED) followServer(it);
  }, PUSH_MS);
}

function keepingDrafts(region, morph) {
  const drafts = new Map();
  let focus;
  for (const [place, control] of controlsByPlace(region)) {
    if (touched.has(control)) drafts.set(place, { state: read(control), when: touched.get(control) });
    if (control === document.activeElement) focus = { place, caret: [control.selectionStart, control.selectionEnd] };
  }
  hideRefusals();
  morph();
  const controls = controlsByPlace(region);
  for (const [place, field] of controls) if (field.matches(FIELDS) && !drafts.has(place)) followServer(field);
  for (const [place, { state, when }] of drafts) {
    if (!controls.has(place)) continue;
    write(controls.get(place), state);
    touched.set(controls.get(place), when);
  }
  const focused = controls.get(focus?.place);
  if (focused && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
    if (focus.caret[0] != null) focused.setSelectionRange(...focus.caret);
  }
  showRefusals();
}

function hideRefusals() {
  for (const note of document.querySelectorAll("[data-refusal]")) note.remove();
  for (const form of refusals.keys()) for (const field of form.elements) field.removeAttribute("aria-invalid");
}

function showRefusals() {
  for (const [form, errors] of refusals) {
    if (!form.isConnected) refusals.delete(form);
    for (const [name, message] of Object.entries(errors)) {
      const note = Object.assign(document.createElement("p"), { className: "error", textContent: message });
      note.setAttribute("role", "alert");
      note.dataset.refusal = "";
      const field = [...form.elements].find((field) => name && field.name === name && field.type !== "hidden");
      if (!field) form.append(note);
      else (field.closest(isTick(field) ? "fieldset, label" : "label") ?? field).after(note);
      field?.setAttribute("aria-invalid", "true");
    }
  }
}

function setRefusal(form, errors) {
  hideRefusals();
  if (errors) refusals.set(form, errors);
  else refusals.delete(form);
  showRefusals();
}

function refuse(form, errors) {
  if (!form?.isConnected) return toast(Object.values(errors).join(" "));
  setRefusal(form, errors);
  const notes = form.querySelectorAll("[data-refusal]");
  for (const note of notes) {
    for (let around = note; around; around = around.parentElement) if (around.matches("details")) around.open = true;
  }
  if (!notes[0]?.offsetParent) toast(Object.values(errors).join(" "));
  notes[0]?.scrollIntoView({ block: "center" });
}

let toastTimer;
function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 7000);
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const { request, sourceElement } = ctx;
  if (request.method === "GET") return;
  if (request.form?.matches("[data-saves-itself]")) {
    const edited = [...request.form.elements].filter((field) => touched.get(field) > SAVED);
    request.body.set("changed", [...new Set(edited.map((field) => field.name))].join(" "));
  }
  // The same thing sent again is a retry and keeps its key. crypto.randomUUID needs https.
  const content = `${request.action} ${new URLSearchParams(request.body)}`;
  let attempt = attempts.get(sourceElement);
  if (attempt?.content !== content) attempt = { content, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  if (attempt.underWay) return event.preventDefault();
  attempts.set(sourceElement, attempt);
  Object.assign(ctx, { attempt, sent: performance.now() });
  request.headers["Idempotency-Key"] = attempt.key;
  request.headers["X-CSRFToken"] = document.cookie.match(/roundcaller_csrf=(\w+)/)?.[1];
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.attempt) ctx.attempt.underWay = true;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.attempt) ctx.attempt.underWay = false;
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { status } = ctx.response;
  const { form } = ctx.request;
  ctx.answered = true; // in full: a reply can be cut short after its headers
  if (status >= 400) {
    event.preventDefault(); // htmx would swap the error page in
    let trouble = status < 500 ? "That is no longer possible. Try reloading the page." : "The server failed at that.";
    if (status === 413) trouble = "That is too large. A file can be at most 20 MB.";
    return refuse(form, status === 422 ? JSON.parse(ctx.text).errors : { "": trouble });
  }
  if (attempts.get(ctx.sourceElement) === ctx.attempt) attempts.delete(ctx.sourceElement);
  if (!form) return;
  setRefusal(form, null);
  if (status !== 204 || ctx.hx.redirect) return;
  // Whatever was typed since sending is the start of the next submission.
  const settle = form.matches("[data-saves-itself]") ? keepUntilPushed : followServer;
  for (const field of form.elements) if (touched.get(field) <= ctx.sent) settle(field);
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx && !ctx.answered) refuse(ctx.request.form, { "": "No answer from the server. It is safe to try again." });
});
