// Works down a queue of disagreements. The server draws each one; this saves, skips and undoes.

import { Marker } from "../marking.js";
import { catchUp, load, save } from "../saving.js";

const holder = document.getElementById("case");
const undoable = []; // For each save made on this page, what would take it back.
let shown = null;
let marker = null;

const find = (selector) => holder.querySelector(selector);
const queue = () => find("[data-show]").dataset;

function start() {
  marker?.destroy();
  shown = JSON.parse(find("#case-data")?.textContent ?? "null");
  if (shown) {
    const offerToConfirm = (hedges) => (find("#confirm").hidden = hedges.length === 0);
    marker = new Marker(find("#sentence"), find(".marking-tools"), offerToConfirm);
    marker.show(shown.text, shown.hedges);
  }
  find("[data-action=undo]").disabled = undoable.length === 0;
}

function draw(html, remember = () => {}) {
  holder.innerHTML = html;
  remember(Number(queue().saved));
  start();
  // So that reloading the page does not return to a sentence that a link once named.
  history.replaceState(null, "", address({}));
}

function address(place) {
  return `${location.pathname}?${new URLSearchParams({ show: queue().show, ...place })}`;
}

async function send(fields, remember) {
  const posted = { ...fields, show: queue().show };
  const outcome = await save(location.pathname, posted, (html) => draw(html, remember));
  if (outcome !== "stale") return;
  await catchUp(address({ sentence: fields.sentence }), (html) => draw(html, forget(fields.sentence)));
}

function forget(sentence) {
  return () => undoable.splice(0, Infinity, ...undoable.filter((each) => each.sentence !== sentence));
}

function decide(choice) {
  const { sentence, replaces, standing } = shown;
  const note = find("#note").value;
  send({ ...choice, note, sentence, replaces }, (saved) => {
    undoable.push({ ...standing, sentence, replaces: saved });
  });
}

function undo() {
  const last = undoable.at(-1);
  send({ ...last, stay: true }, (saved) => {
    undoable.pop();
    const earlier = undoable.findLast((each) => each.sentence === last.sentence);
    if (earlier) earlier.replaces = saved;
  });
}

const actions = {
  label: (label) => decide({ label, hedges: label === "spec" ? marker.hedges : [] }),
  adopt: (position) => decide(shown.positions[position]),
  keep: () => decide(shown.standing),
  skip: () => load(address({ after: shown.sentence }), draw),
  undo,
  note: () => Object.assign(find("#note"), { hidden: false }).focus(),
};

holder.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) actions[button.dataset.action](button.value);
});

start();
