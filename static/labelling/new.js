// The form for a new round: a running total of the ticked papers.

const papers = document.getElementById("papers");
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function showTotal() {
  const ticked = [...papers.querySelectorAll(":checked")];
  const sentences = ticked.reduce((sum, box) => sum + Number(box.dataset.sentences), 0);
  document.getElementById("chosen").textContent =
    `Chosen: ${counted(ticked.length, "paper")}, ${counted(sentences, "sentence")}.`;
}

// Enter in these fields would start the round.
function onEnter(id, action) {
  document.getElementById(id).addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    action();
  });
}

if (papers) {
  papers.addEventListener("change", showTotal);
  papers.addEventListener("htmx:afterSwap", showTotal);
  showTotal();
  onEnter("search", () => papers.querySelector("input:not(:checked)")?.focus());
  onEnter("draw", () => document.getElementById("draw-papers").click());
  for (const number of document.querySelectorAll(".designs [type=number]")) {
    const design = number.closest("div").querySelector("[type=radio]");
    number.addEventListener("input", () => design.click());
  }
}
