// The cleaning page. A button with data-kind posts its data as one decision.

import { load, save } from "../saving.js";

const bench = document.getElementById("bench");

function draw(html) {
  bench.innerHTML = html;
  htmx.process(bench);
}

async function decide({ kind, label = bench.dataset.label, sentence, pattern, undoes }) {
  const fields = { seed_set: bench.dataset.seedSet, kind, label, sentence, pattern, undoes };
  // Another curator has read this sentence, so move on to the next.
  if ((await save(location.href, fields, draw)) === "stale") load(location.href, draw);
}

function showOffer(id) {
  for (const offer of bench.querySelectorAll(".offer")) offer.hidden = offer.id !== id;
  for (const button of bench.querySelectorAll("[data-shows]")) {
    button.setAttribute("aria-pressed", button.dataset.shows === id);
  }
}

bench.addEventListener("click", ({ target }) => {
  const typed = document.getElementById("typed");
  const data = target.closest("button, [data-word]")?.dataset ?? {};
  if (data.kind) decide(data);
  if (data.shows) showOffer(data.shows);
  if ("types" in data) typed.select();
  if ("word" in data) {
    typed.value = `"${target.textContent.toLowerCase()}"`;
    typed.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

bench.addEventListener("input", () => {
  showOffer("own");
  // Until the new preview comes, its buttons are those of another pattern.
  for (const button of bench.querySelectorAll("#own button")) button.disabled = true;
});

bench.addEventListener("keydown", ({ target, key }) => {
  if (target.id !== "typed") return;
  if (key === "Enter") decide({ kind: "take", pattern: target.value });
  if (key === "Escape") target.blur();
});
