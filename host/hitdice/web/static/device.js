// The virtual device: its pixels, its buttons and its buzzer.

import { listeners } from "./table.js";

const device = document.getElementById("device");
const buttons = [...device.querySelectorAll("button")];
const canvas = device.querySelector("canvas").getContext("2d");

// A byte of the frame is eight pixels, one above another.
listeners.glass = ({ frame, inks, text, asleep }) => {
  const bytes = atob(frame);
  const image = canvas.createImageData(128, 64);
  for (let y = 0; y < 64; y++) {
    for (let x = 0; x < 128; x++) {
      const lit = (bytes.charCodeAt((y >> 3) * 128 + x) >> (y & 7)) & 1;
      if (lit) image.data.set([...inks[y], 255], 4 * (y * 128 + x));
    }
  }
  canvas.putImageData(image, 0, 0);
  document.getElementById("asleep").hidden = !asleep;
  const said = document.getElementById("glass");
  if (said.textContent !== text) said.textContent = text;
};

let audio, sounds; // a browser allows sound only after a press

listeners.sound = ({ count, tune }) => {
  const isNew = count > sounds;
  sounds = count;
  if (!audio || !isNew) return;
  const quiet = new GainNode(audio, { gain: 0.04 });
  quiet.connect(audio.destination);
  let at = audio.currentTime;
  for (const [frequency, ms] of tune) {
    const note = new OscillatorNode(audio, { type: "square", frequency });
    if (frequency) note.connect(quiet);
    note.start(at);
    note.stop((at += ms / 1000));
  }
};

let sending = Promise.resolve(); // one at a time, so that presses keep their order

function send(what) {
  audio = audio || new AudioContext();
  const headers = { "X-Token": device.dataset.token };
  // If the demo has ended, the page already says so.
  sending = sending.then(() => fetch(what, { method: "POST", headers })).catch(() => {});
}

// The firmware is told of each push and release, and decides for itself what a long press does.
const held = new Set();

function push(button) {
  held.add(button);
  button.classList.add("held");
  send(`push/${button.dataset.button}`);
}

function release(button) {
  button.classList.remove("held");
  if (held.delete(button)) send(`release/${button.dataset.button}`);
}

for (const button of buttons) {
  button.onpointerdown = (event) => event.button === 0 && push(button);
  button.onpointerup = button.onpointerleave = button.onpointercancel = () => release(button);
  button.oncontextmenu = (event) => !held.has(button) && event.pointerType !== "touch";
  button.onclick = (event) => {
    if (event.detail) {
      button.blur(); // or Enter would press this one again, and not OK
    } else {
      // The click came from the keyboard or a screen reader, with no pointer.
      push(button);
      release(button);
    }
  };
}

const buttonFor = (event) => buttons.find((one) => one.dataset.keys.split(" ").includes(event.key));

addEventListener("keydown", (event) => {
  const button = buttonFor(event);
  const itsOwn = event.target.matches(event.key === "Enter" ? "button, select" : "select");
  if (!button || itsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A board with a knob has no Up or Down to hold, so the keyboard's repeats turn it.
  if (!event.repeat || ["up", "down"].includes(button.dataset.button)) push(button);
});
addEventListener("keyup", (event) => buttonFor(event) && release(buttonFor(event)));
addEventListener("blur", () => buttons.forEach(release));
