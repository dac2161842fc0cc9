// The socket. Each message is {element id: inner HTML}; an empty one answers a heartbeat.
/* global htmx, keepingDrafts */

const HEARTBEAT_MS = 4000;
const RETRY_MS = 1000;
const NO_ACCESS = 4404;

const path = document.body.dataset.socket;
const banner = document.getElementById("cut-off");
const buzzed = new Set();
let socket, retry, pulse, unanswered;

function connect() {
  hangUp();
  socket = new WebSocket(location.origin.replace("http", "ws") + path);
  unanswered = true;
  pulse = setInterval(heartbeat, HEARTBEAT_MS);
  socket.onmessage = ({ data }) => {
    unanswered = false;
    banner.hidden = true;
    document.body.dataset.live = "";
    show(JSON.parse(data));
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

function show(regions) {
  for (const [id, text] of Object.entries(regions)) {
    const target = document.getElementById(id);
    // With no swap delay, htmx has finished the morph by the time it returns its promise.
    if (target) keepingDrafts(target, () => htmx.swap({ text, target, sourceElement: target, swap: "innerMorph" }));
  }
  buzz();
  document.dispatchEvent(new Event("pushed"));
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
