// The socket. Each message is {element id: patch}, as combat/patches.py makes them; an empty one answers a heartbeat.
/* global htmx, keepingDrafts */

const HEARTBEAT_MS = 4000;
const RETRY_MS = 1000;
const NO_ACCESS = 4404;

const path = document.body.dataset.socket;
const banner = document.getElementById("cut-off");
const sentAs = new WeakMap(); // a row → its HTML as the server sent it
const buzzed = new Set();
let socket, retry, pulse, unanswered;

function connect() {
  hangUp();
  socket = new WebSocket(location.origin.replace("http", "ws") + path);
  const lines = {}; // of each region, as this socket has sent it
  unanswered = true;
  pulse = setInterval(heartbeat, HEARTBEAT_MS);
  socket.onmessage = ({ data }) => {
    unanswered = false;
    banner.hidden = true;
    document.body.dataset.live = "";
    show(JSON.parse(data), lines);
  };
  socket.onclose = ({ code }) => (code === NO_ACCESS ? location.reload() : cutOff());
}

function hangUp() {
  clearTimeout(retry);
  clearInterval(pulse);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function cutOff() {
  hangUp();
  banner.hidden = false;
  delete document.body.dataset.live;
  retry = setTimeout(connect, RETRY_MS);
}

// A socket can die with no close event, as when a phone changes networks.
function heartbeat() {
  if (unanswered) return cutOff();
  unanswered = true;
  socket.send("?");
}

function show(patches, lines) {
  for (const [id, patch] of Object.entries(patches)) {
    lines[id] = patch.flatMap((part) => (Array.isArray(part) ? (lines[id] ?? [""]).slice(...part) : part));
    const target = document.getElementById(id);
    if (target) update(target, lines[id].join("\n"));
  }
  buzz();
  document.dispatchEvent(new Event("pushed"));
}

// Morphing and laying out are slow, so a list's rows that have not changed are left alone.
function update(region, text) {
  if (region.matches("[data-inert]")) return mend(region, parsed(text));
  if (!region.matches("ol, ul")) return morph(region, text, "innerMorph");
  const rows = [...parsed(text).children];
  const inPlace = rows.length === region.children.length && rows.every(({ id }, n) => id && id === region.children[n].id);
  if (region.querySelector("form") && !inPlace) morph(region, text, "innerMorph");
  else if (!inPlace) return rearrange(region, rows);
  rows.forEach(({ outerHTML }, n) => {
    if (inPlace && sentAs.get(region.children[n]) !== outerHTML) morph(region.children[n], outerHTML, "outerMorph");
    sentAs.set(region.children[n], outerHTML);
  });
}

const parsed = (innerHTML) => Object.assign(document.createElement("template"), { innerHTML }).content;

// For a region with no control in it, and so no focus or draft to keep. It takes a fraction of a morph's time.
function mend(parent, fresh) {
  const [have, wanted] = [[...parent.childNodes], [...fresh.childNodes]];
  wanted.forEach((node, n) => {
    if (!have[n]) parent.append(node);
    else if (have[n].isEqualNode(node)) return;
    else if (!node.tagName || node.tagName !== have[n].tagName) have[n].replaceWith(node);
    else {
      for (const name of have[n].getAttributeNames()) if (!node.hasAttribute(name)) have[n].removeAttribute(name);
      for (const { name, value } of node.attributes) if (have[n].getAttribute(name) !== value) have[n].setAttribute(name, value);
      mend(have[n], node);
    }
  });
  for (const node of have.slice(wanted.length)) node.remove();
}

function rearrange(list, rows) {
  const spare = [...list.children];
  const wanted = rows.map((row) => {
    const twin = spare.findIndex((it) => sentAs.get(it) === row.outerHTML);
    if (twin >= 0) return spare.splice(twin, 1)[0];
    sentAs.set(row, row.outerHTML);
    return row;
  });
  for (const node of [...list.childNodes]) if (!wanted.includes(node)) node.remove();
  wanted.forEach((row, n) => list.children[n] === row || list.insertBefore(row, list.children[n] ?? null));
  htmx.process(list);
}

// With no swap delay, htmx has finished by the time it returns its promise.
function morph(target, text, swap) {
  keepingDrafts(target, () => htmx.swap({ text, target, sourceElement: target, swap }));
}

function buzz() {
  const values = [...document.querySelectorAll("[data-buzz]")].map((element) => element.dataset.buzz);
  // Browsers refuse, and complain, until the page has been touched.
  if (values.some((value) => !buzzed.has(value)) && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.([120, 60, 120]);
  }
  buzzed.clear();
  for (const value of values) buzzed.add(value);
}

if (path) {
  connect();
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
}
