// Keeps the page in step with the laptop. The server sends whole parts, already drawn.
// These scripts and styles must work on Chromium 76, which .ci/browsers checks.

import { showCard } from "./card.js";
import { layOut, part } from "./layout.js";
import { announceMoments } from "./moments.js";

const SILENCE = 6500; // ms without a heartbeat
const RETRY = 1000;

// What to do with each kind of event. Other scripts may add to this.
export const listeners = {
  beat() {},
  scene: showScene,
  link(warning) {
    part("link").textContent = warning;
  },
};

const drawn = new Map([...part("sheet").children].map((one) => [one.id, one.outerHTML]));
const actions = () => [...part("lately").querySelectorAll("li")];

function showScene(html) {
  const campaign = part("top").dataset.campaign;
  const said = new Map(actions().map(({ dataset }) => [dataset.number, dataset.said]));
  const newest = Math.max(0, ...said.keys());
  const wasChoosing = part("choice").contains(document.activeElement);
  for (const fresh of [...new DOMParser().parseFromString(html, "text/html").body.children]) {
    if (drawn.get(fresh.id) === fresh.outerHTML) continue;
    drawn.set(fresh.id, fresh.outerHTML);
    part(fresh.id).replaceWith(fresh);
  }
  const isSameCampaign = campaign === part("top").dataset.campaign;
  if (wasChoosing) part("choice").querySelector("select").focus();
  showCard();
  announceMoments(isSameCampaign);
  layOut();
  if (isSameCampaign && part("now").dataset.number > newest) part("now").classList.add("tumbling");
  // A screen reader is told of each new or amended action.
  const isNews = (one) => (said.has(one.number) ? said.get(one.number) !== one.said : one.number > newest);
  const news = actions().map((action) => action.dataset).filter(isNews).map((one) => one.said);
  const turn = part("top").querySelector(".turn").textContent;
  part("said").textContent = isSameCampaign && news.length ? [...news.reverse(), turn].join(" ") : "";
}

let source, watchdog;
let lastHeard = new Date();

function connect() {
  let hasAnswered = false;
  const expectHeartbeat = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => disconnect("The laptop is out of reach"), SILENCE);
  };
  source = new EventSource("events");
  expectHeartbeat();
  for (const [kind, listener] of Object.entries(listeners)) {
    source.addEventListener(kind, (event) => {
      try {
        listener(JSON.parse(event.data));
      } catch (error) {
        disconnect("This browser could not draw the latest");
        throw error;
      }
      hasAnswered = true;
      lastHeard = new Date();
      expectHeartbeat();
      showStale("");
    });
  }
  source.onerror = () => {
    const wasRefused = source.readyState === EventSource.CLOSED;
    source.close();
    if (hasAnswered) connect(); // the server ends each stream after a minute
    else if (wasRefused) disconnect("The table is full, or its address has changed");
    else disconnect("The laptop is out of reach");
  };
}

function disconnect(reason) {
  source.close();
  clearTimeout(watchdog);
  const time = lastHeard.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  showStale(`Not live: as it stood at ${time}. ${reason}. Trying again…`);
  watchdog = setTimeout(connect, RETRY);
}

function showStale(words) {
  part("stale").className = "";
  if (part("stale").textContent !== words) part("stale").textContent = words;
}

showCard();
layOut();
addEventListener("DOMContentLoaded", () => {
  showStale("");
  connect();
});
