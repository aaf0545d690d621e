// The server sends hits a page at a time. This asks for several pages running, and counts them.

const PAGES_RUNNING = 5;

let pages = 1;

function count() {
  const more = document.querySelector("#more a");
  const total = document.querySelectorAll(".hit").length;
  const noun = total === 1 ? "sentence" : "sentences";
  document.getElementById("found").textContent = `${more ? "The first " : ""}${total} ${noun}`;
  for (const badge of document.querySelectorAll("[data-counts]")) {
    const { length } = document.getElementById(badge.dataset.counts).children;
    badge.textContent = more ? `${length} so far` : length;
  }
  if (more && pages % PAGES_RUNNING) more.click();
}

if (document.getElementById("found")) {
  addEventListener("load", count);
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) return;
    pages += 1;
    count();
  });
} else {
  document.getElementById("id_term")?.focus();
}
