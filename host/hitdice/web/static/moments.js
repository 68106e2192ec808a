// Announces each kill, death, level and outcome once. They are shown together, in order, so that
// none has to wait for another.

import { layOut, part } from "./layout.js";

const SHOWN_FOR = 6000; // ms
const EXTRA_FOR_EACH = 250; // ms, when several arrive at once
const SIGNS = { kill: "⚔ ", death: "† ", level: "▲ ", title: "★ ", victory: "", defeat: "" };

const recent = () => [...part("recent-moments").children].map((one) => ({ ...one.dataset }));

let known = new Set(recent().map((moment) => moment.key));
let ends = new Map(); // when each moment that is being shown ends, by its key
let timer;

// Shows the scene's new moments, and stops showing any that were undone or amended away.
export function announceMoments(isSameCampaign) {
  const keys = recent().map((moment) => moment.key);
  const fresh = isSameCampaign ? keys.filter((key) => !known.has(key)) : [];
  known = new Set(keys);
  if (!isSameCampaign) ends = new Map();
  for (const key of fresh) ends.set(key, Date.now() + SHOWN_FOR + EXTRA_FOR_EACH * fresh.length);
  draw();
}

function draw() {
  const shown = recent().filter((moment) => ends.get(moment.key) > Date.now());
  ends = new Map(shown.map((moment) => [moment.key, ends.get(moment.key)]));
  const content = part("moment").querySelector(".content");
  content.textContent = "";
  content.append(...runsOf(shown).map(line));
  content.classList.toggle("several", content.children.length > 1);
  part("moment").hidden = !shown.length;
  clearTimeout(timer);
  if (!shown.length) return;
  timer = setTimeout(() => {
    draw();
    layOut();
  }, Math.min(...ends.values()) - Date.now());
}

// Divides the moments into runs that have the same heading.
function runsOf(moments) {
  const runs = [];
  for (const moment of moments) {
    const last = runs[runs.length - 1];
    if (last && last[0].heading === moment.heading) last.push(moment);
    else runs.push([moment]);
  }
  return runs;
}

function line(run) {
  const [row, heading, names] = ["p", "b", "span"].map((tag) => document.createElement(tag));
  row.className = run[0].kind;
  heading.textContent = SIGNS[run[0].kind] + run[0].heading;
  names.textContent = withoutRepeats(run.map((moment) => moment.who)).join(", ");
  row.append(heading, " ", names);
  return row;
}

// Shortens "Goblin 1", "Goblin 2" to "Goblin 1", "2".
function withoutRepeats(names) {
  const stem = (name) => (/ \d+$/.test(name) ? name.replace(/\d+$/, "") : "");
  return names.map((name, index) =>
    index && stem(name) === stem(names[index - 1]) ? name.slice(stem(name).length) : name,
  );
}
