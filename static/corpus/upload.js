// Gathers files and folders, chosen or dropped, and sends them with their paths.

import { clearProblem, csrfToken, showProblem } from "../hedgeapp.js";

const MOST_FILES = 10_000;
const MOST_BYTES = 4 * 1000 ** 3;

const form = document.getElementById("upload");
const status = document.getElementById("chosen");
const clear = document.getElementById("clear");
const bar = document.getElementById("sent");
const submit = form.querySelector("button.primary");
let chosen = [];

function choose(files) {
  chosen = files;
  const count = chosen.length.toLocaleString("en");
  status.textContent = chosen.length > 1 ? `${count} files` : (chosen[0]?.path ?? "");
  submit.disabled = clear.hidden = !chosen.length;
  clearProblem();
}

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = entry.createReader();
  const found = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found.flat();
    found.push(...(await Promise.all(entries.map(filesIn))));
  }
}

function dropped(item) {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  return entry?.isDirectory ? filesIn(entry) : [{ file, path: file.name }];
}

function send() {
  const body = new FormData(form);
  body.delete("files");
  for (const { file, path } of chosen.toSorted((one, other) => (one.path < other.path ? -1 : 1))) {
    body.append("files", file);
    body.append("paths", path);
  }
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.setRequestHeader("HX-Request", "true");
  request.setRequestHeader("X-CSRFToken", csrfToken());
  request.upload.addEventListener("progress", (event) => (bar.value = event.loaded / event.total));
  request.addEventListener("loadend", () => {
    const report = request.getResponseHeader("HX-Redirect");
    if (report) return location.assign(report);
    choose(chosen);
    bar.hidden = true;
    showProblem(`Not imported. ${causeOf(request)}`);
  });
  submit.disabled = clear.hidden = true;
  bar.hidden = false;
  status.textContent = "Sending…";
  request.send(body);
}

function causeOf(request) {
  if (!request.status) return "The server cannot be reached, or a file has changed or gone.";
  const isText = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return isText ? request.responseText : `The server answered ${request.status}.`;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const bytes = chosen.reduce((sum, { file }) => sum + file.size, 0);
  if (chosen.length > MOST_FILES) showProblem("Send at most 10,000 files, or pack them in a zip.");
  else if (bytes > MOST_BYTES) showProblem("Send at most 4 GB at a time.");
  else send();
});

form.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const files = [...target.files].map((file) => ({ file, path: file.webkitRelativePath || file.name }));
  choose([...chosen, ...files]);
  target.value = "";
});

clear.addEventListener("click", () => choose([]));

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("dragging");
});

document.addEventListener("dragleave", () => form.classList.remove("dragging"));

document.addEventListener("drop", async (event) => {
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (!items.length) return;
  event.preventDefault();
  form.classList.remove("dragging");
  try {
    const files = await Promise.all(items.map(dropped));
    choose([...chosen, ...files.flat()]);
  } catch (error) {
    showProblem(`That folder cannot be read: ${error.message}`);
  }
});

window.addEventListener("pageshow", () => {
  bar.hidden = true;
  choose([]);
});
