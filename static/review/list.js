import { keepPage } from "../hedgeapp.js";

document.getElementById("tick-all")?.addEventListener("click", () => {
  keepPage();
  const boxes = [...document.querySelectorAll("[name=sentences]:enabled")];
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
});
