// Confirmed saving: the page moves on only once the server has the decision, a repeat is
// harmless, and no key or click lands on a sentence that was not yet on screen.

import { clearProblem, csrfToken, showProblem } from "./hedgeapp.js";

const RETRY_MS = 1000;
const SLOW_MS = 300;
const PATIENCE_MS = 20000;

let busy = false;
let saving = false;
let shownAt = 0;
let slowTimer;

// Posts one decision until the server takes or refuses it, then calls `show` with the answer:
// parsed if it is JSON, else as text. Resolves to "done", "stale", "refused" or "busy".
export function save(address, fields, show) {
  const body = new URLSearchParams({ key: newKey() });
  for (const [name, value] of Object.entries(fields)) {
    if (value === null || value === undefined) continue;
    body.set(name, typeof value === "object" ? JSON.stringify(value) : value);
  }
  return exchange(address, { method: "POST", body }, show);
}

// Fetches another sentence, under the same guard.
export function load(address, show) {
  return exchange(address, { method: "GET" }, show);
}

// After a stale save: shows what the sentence has become, and keeps the refusal in view.
export async function catchUp(address, show) {
  const refusal = document.getElementById("problem").textContent;
  if ((await load(address, show)) === "done") showProblem(`${refusal} This is how it stands now.`);
}

// crypto.randomUUID is missing on a site without TLS.
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function exchange(address, request, show) {
  if (busy) return "busy";
  setBusy(true, request.method === "POST");
  try {
    let answer = await attempt(address, request);
    while (saving && answer.mayPass) {
      report(answer);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      answer = await attempt(address, request);
    }
    if (!answer.ok) {
      report(answer);
      return answer.status === 409 ? "stale" : "refused";
    }
    // What is drawn in this callback is painted before any later key is handled.
    await new Promise(requestAnimationFrame);
    clearProblem();
    show(answer.content);
    shownAt = performance.now();
    return "done";
  } finally {
    setBusy(false, false);
  }
}

function setBusy(isBusy, isSaving) {
  busy = isBusy;
  saving = isSaving;
  document.body.classList.toggle("saving", isSaving);
  // A quick save changes nothing on screen, which spares the browser a repaint.
  clearTimeout(slowTimer);
  document.body.classList.remove("slow");
  if (isBusy) slowTimer = setTimeout(() => document.body.classList.add("slow"), SLOW_MS);
}

async function attempt(address, request) {
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    // A redirect leads to some other page, which confirms nothing.
    return await read(await fetch(address, { ...request, headers, signal, redirect: "error" }));
  } catch {
    return { mayPass: true, cause: "The server cannot be reached." };
  }
}

async function read(response) {
  const { ok, status } = response;
  const type = response.headers.get("Content-Type") ?? "";
  const content = type.includes("json") ? await response.json() : await response.text();
  if (ok) return { ok, content };
  if (status === 401 || (status === 403 && !csrfToken())) {
    return { mayPass: true, loggedOut: true, cause: "Your log-in has expired." };
  }
  const cause = type.startsWith("text/plain") ? content : `The server answered ${status}.`;
  return { status, cause, mayPass: status >= 500 };
}

function report({ cause, mayPass, loggedOut }) {
  const promise = mayPass ? " Keep this page open: it keeps trying." : "";
  const message = saving ? `Not saved. ${cause}${promise} ` : `${cause} `;
  const problem = document.getElementById("problem");
  if (!problem.hidden && problem.firstChild?.textContent === message) return;
  showProblem(message);
  if (loggedOut) {
    const link = { href: "/", target: "_blank", textContent: "Log in, in a new tab" };
    problem.append(Object.assign(document.createElement("a"), link));
  }
}

function isEarly(event) {
  return busy || (event.isTrusted && event.timeStamp < shownAt);
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function guardKey(event) {
  const isBrowsers = event.ctrlKey || event.metaKey || /^(Tab|F\d+)$/.test(event.key);
  const followsLink = event.key === "Enter" && event.target.matches("a");
  const holdsButton = event.repeat && event.key === "Enter";
  if (!isBrowsers && !followsLink && (isEarly(event) || holdsButton)) drop(event);
}

function guardClick(event) {
  // The second half of a double click would press the button for the next sentence.
  if (event.target.closest("main button") && (isEarly(event) || event.detail > 1)) drop(event);
}

addEventListener("keydown", guardKey, { capture: true });
addEventListener("click", guardClick, { capture: true });

// A clicked button that kept the focus would be pressed again by Enter or Space.
addEventListener("mousedown", (event) => {
  if (event.target.closest("button[data-key]")) event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  if (saving) event.preventDefault();
});
