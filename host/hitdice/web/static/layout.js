// Chooses the narrow or the wide layout, and shrinks whatever would not fit its place.

export const part = (id) => document.getElementById(id);

const SMALLEST_TEXT = 0.4; // as a share of its usual size
const SMALL_DIE = 2.4; // ems. Text begins to shrink once the dice are this small.

export function layOut() {
  const main = document.querySelector("main");
  const [width, height] = [main.clientWidth, innerHeight];
  const isWide = width >= 800 && height >= 500 && width > 1.1 * height;
  const classes = part("top").dataset.layout.split(" ").filter(Boolean);
  if (!part("moment").hidden) classes.push("has-moment");
  if (!part("cards").hidden) classes.push("has-card");
  main.className = isWide ? "wide" : "";
  part("sheet").className = classes.join(" ");
  // A wide page is 45 ems high, and at least 64 across, or 80 with a crowd.
  const ems = classes.includes("has-crowd") ? 80 : 64;
  part("sheet").style.fontSize = isWide ? `${Math.min(width / ems, height / 45)}px` : "";
  fit(part("top"));
  fit(part("moment"));
  fit(part("now"), isWide ? 7 : 4);
  hideLinesThatDoNotFit(part("lately").querySelector("ol"));
}

// Shrinks a box's dice, and then its text too, until its content fits. Dice are sized in ems.
function fit(box, largestDie = 0) {
  const content = box.querySelector(".content");
  const count = content.querySelectorAll(".throws .die").length;
  let die = count ? Math.min(largestDie, 17 / Math.sqrt(count)) : 0;
  for (let text = 1; text >= SMALLEST_TEXT; die *= 0.88) {
    content.style.fontSize = `${text}em`;
    content.style.setProperty("--die", `${Math.max(die, 0.9)}em`);
    // `offsetHeight` ignores the dice's animation, as the other measures do not.
    if (content.offsetHeight <= box.clientHeight) return;
    if (die < SMALL_DIE) text *= 0.94;
  }
}

function hideLinesThatDoNotFit(list) {
  const bottom = list.getBoundingClientRect().bottom;
  const lines = [...list.children];
  const fits = lines.map((line) => line.getBoundingClientRect().bottom <= bottom + 0.5);
  lines.forEach((line, index) => (line.style.visibility = fits[index] ? "" : "hidden"));
}

addEventListener("resize", layOut);
