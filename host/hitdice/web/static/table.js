// Keeps the page in step with the laptop. The server sends whole parts, already drawn.

const SILENCE = 6500; // ms without a beat
const RETRY = 1000;
const MOMENT = 3000;

const part = (id) => document.getElementById(id);

// Other scripts add what they want to hear of.
export const listeners = {
  beat() {},
  scene: showScene,
  adrift(lost) {
    part("adrift").textContent = lost ? "No board is connected." : "";
  },
};

const drawn = new Map([...part("sheet").children].map((one) => [one.id, one.outerHTML]));
const newest = () => Number(part("lately").querySelector("li")?.dataset.number ?? 0);

function showScene(html) {
  const before = newest();
  const choosing = part("choice").contains(document.activeElement);
  const shown = part("roll");
  for (const fresh of [...new DOMParser().parseFromString(html, "text/html").body.children]) {
    if (drawn.get(fresh.id) === fresh.outerHTML) continue;
    drawn.set(fresh.id, fresh.outerHTML);
    part(fresh.id).replaceWith(fresh);
  }
  if (part("roll") !== shown) fitDice();
  if (part("roll").dataset.number > before) part("roll").classList.add("tumbling");
  if (choosing) part("choice").querySelector("select").focus();
  showCard();

  const news = [...part("lately").querySelectorAll("li")]
    .filter((action) => action.dataset.number > before)
    .map((action) => action.querySelector("template"))
    .reverse();
  if (newest() < before) celebrate([], true); // taken back
  if (!news.length) return;
  celebrate(news.flatMap((one) => [...one.content.children]));
  const turn = part("top").querySelector(".turn").textContent;
  part("said").textContent = [...news.slice(-3).map((one) => one.dataset.said), turn].join(" ");
}

// The dice are as large as leaves room for them all. Sizes are in ems.
function fitDice() {
  const throws = part("roll").querySelector(".throws");
  const count = throws?.querySelectorAll(".die").length;
  for (let size = Math.min(7, 17 / Math.sqrt(count)); count && size > 0.5; size *= 0.85) {
    throws.style.setProperty("--die", size + "em");
    const bottom = throws.lastElementChild.getBoundingClientRect().bottom;
    if (bottom <= throws.getBoundingClientRect().bottom + 0.5) break;
  }
}

// Moments take turns. If play runs ahead of them, the oldest are skipped.
let moments = [];
let momentEnds = null;

function celebrate(more, afresh = false) {
  moments = afresh ? [] : [...moments, ...more].slice(-4);
  if (afresh || !momentEnds) nextMoment();
}

function nextMoment() {
  clearTimeout(momentEnds);
  const moment = moments.shift();
  part("moment").replaceChildren(...(moment ? [moment.cloneNode(true)] : []));
  momentEnds = moment ? setTimeout(nextMoment, MOMENT) : null;
}

// The chosen character is in the address, so a reload or a bookmark keeps it.
function showCard() {
  const cards = [...part("cards").children];
  for (const card of cards) card.hidden = card.dataset.id !== location.hash.slice(1);
  part("choice").querySelector("select").value = cards.find((c) => !c.hidden)?.dataset.id ?? "";
}

addEventListener("change", (event) => {
  history.replaceState(null, "", "#" + event.target.value);
  showCard();
});

let source, watchdog;
let heard = new Date();

function connect() {
  let answered = false;
  const expectBeat = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, SILENCE);
  };
  source = new EventSource("events");
  expectBeat();
  for (const [kind, listener] of Object.entries(listeners)) {
    source.addEventListener(kind, (event) => {
      [answered, heard] = [true, new Date()];
      expectBeat();
      part("stale").textContent = "";
      listener(JSON.parse(event.data));
    });
  }
  source.onerror = () => {
    const refused = source.readyState === EventSource.CLOSED;
    source.close();
    if (answered) connect(); // the server ends each stream after a minute
    else lose(refused);
  };
}

function lose(refused) {
  source.close();
  clearTimeout(watchdog);
  const when = heard.toLocaleTimeString([], { timeStyle: "short" });
  const why = refused ? "The table is full, or its address has changed" : "The laptop is out of reach";
  const words = `Not live: as it stood at ${when}. ${why}. Trying again…`;
  if (part("stale").textContent !== words) part("stale").textContent = words;
  watchdog = setTimeout(connect, RETRY);
}

showCard();
fitDice();
addEventListener("resize", fitDice);
addEventListener("DOMContentLoaded", connect);
