// Shows the card of the character that this browser's player has chosen. The choice is kept in the
// address, so a reload or a bookmark keeps it.

import { layOut, part } from "./layout.js";

const NOTICE_FOR = 60000; // ms

let lastName = ""; // of the chosen character
let notice = "";
let noticeEnds = 0;
let predecessor = ""; // the id of the character whom the chosen one replaced

export function showCard() {
  const cards = [...part("cards").querySelectorAll("article")];
  const successors = JSON.parse(part("cards").dataset.successors);
  const chosenId = location.hash.slice(1);
  let id = chosenId;
  while (successors[id]) id = successors[id];
  const cardOf = (wanted) => cards.find((one) => one.dataset.id === wanted);
  const wasUndone = !cardOf(id) && cardOf(predecessor);
  if (wasUndone) id = predecessor;
  const card = cardOf(id);
  const former = lastName || "your last character";
  if (card && id !== chosenId) {
    notice = wasUndone ? "" : `${card.dataset.name} takes the place of ${former}.`;
    noticeEnds = Date.now() + NOTICE_FOR;
    predecessor = chosenId;
    history.replaceState(null, "", `#${id}`);
  }
  if (Date.now() > noticeEnds) notice = "";
  if (card) lastName = card.dataset.name;
  const absence = `${lastName || "Your character"} is no longer in the party. Choose another.`;
  for (const one of cards) one.hidden = one !== card;
  part("cards").hidden = !chosenId;
  part("cards").querySelector(".notice").textContent = card ? notice : absence;
  part("choice").querySelector("select").value = card ? id : "";
}

addEventListener("change", (event) => {
  history.replaceState(null, "", `#${event.target.value}`);
  notice = predecessor = "";
  showCard();
  layOut();
});
