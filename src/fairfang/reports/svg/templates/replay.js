const story = JSON.parse(document.getElementById("story").textContent);
const byId = (id) => document.getElementById(id);
const steps = document.querySelectorAll(".step");
const board = document.querySelector(".board");
const pieces = board && drawn(board, "g", { id: "pieces", "text-anchor": "middle" });
const last = steps.length - 1;
const PAUSE = 700; // milliseconds
let now = 0;
let timer = null;

function drawn(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// Seats crowd round their square, and other pieces pile up above it.
function drawPieces() {
  pieces.replaceChildren();
  const spots = new Map();
  for (const [who, squares] of story.pieces[now]) {
    spots.set(String(squares), [...(spots.get(String(squares)) ?? []), who]);
  }
  for (const [squares, own] of spots) {
    const ends = squares.split(",").map((square) => story.places[square]);
    const [x, y] = [0, 1].map((axis) => ends.reduce((sum, at) => sum + at[axis], 0) / ends.length);
    const seats = own.filter(Number.isInteger);
    const piece = (who, dx, dy) =>
      drawn(pieces, "g", { transform: `translate(${x + dx},${y + dy})`, "data-who": who, "data-on": squares });
    seats.forEach((seat, place) => {
      const across = Math.ceil(Math.sqrt(seats.length));
      const down = Math.ceil(seats.length / across);
      const offset = (at, count) => (at - (count - 1) / 2) * 21;
      const token = piece(seat, offset(place % across, across), offset(Math.floor(place / across), down));
      drawn(token, "circle", { r: 12, fill: story.colours[seat], stroke: "white", "stroke-width": 2 });
      drawn(token, "text", { y: 5, fill: "white", "font-size": 14, "font-weight": "bold" }, seat + 1);
    });
    // The pieces cover the square's name, so it is written again below them.
    const below = 13 + 11 * Math.ceil(seats.length / Math.ceil(Math.sqrt(seats.length)));
    if (seats.length && ends.length === 1) {
      const look = { x, y: y + below, "font-size": 11, stroke: "white", "stroke-width": 3, "paint-order": "stroke" };
      drawn(pieces, "text", { ...look, class: "name" }, story.names[squares]);
    }
    [...new Set(own.filter((who) => !Number.isInteger(who)))].forEach((name, place) => {
      const count = own.filter((who) => who === name).length;
      const label = count > 1 ? `${name} ×${count}` : name;
      const tag = piece(name, 0, (ends.length > 1 ? 0 : -19) - 16 * place);
      const width = 6.2 * label.length + 8;
      drawn(tag, "rect", { x: -width / 2, y: -8, width, height: 15, rx: 4, fill: "#1f2430", stroke: "white" });
      drawn(tag, "text", { y: 3.5, fill: "white", "font-size": 11 }, label);
      if (ends.length === 1 && !seats.length && !place) {
        drawn(tag, "circle", { cy: 19, r: 12, fill: "none", stroke: "#1f2430", "stroke-width": 3 });
      }
    });
  }
}

function go(turn) {
  steps[now].classList.remove("now");
  now = Math.max(0, Math.min(turn, last));
  steps[now].classList.add("now");
  byId("turn").value = now;
  byId("count").textContent = `Turn ${now} of ${last}`;
  byId("first").disabled = byId("back").disabled = now === 0;
  byId("last").disabled = byId("next").disabled = now === last;
  document.querySelectorAll("#chances td").forEach((cell, party) => {
    cell.textContent = story.chances[now][party];
  });
  document.querySelectorAll("#standing tbody tr").forEach((row, seat) => {
    row.querySelectorAll("td").forEach((cell, part) => (cell.textContent = story.standings[now][part][seat]));
  });
  const [left, width] = story.plot;
  if (byId("cursor")) byId("cursor").style.left = `${left + (width * now) / Math.max(last, 1)}%`;
  if (pieces) drawPieces();
  if (now === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  if (now === last) go(0);
  timer = setInterval(() => go(now + 1), PAUSE);
  byId("play").textContent = "Pause";
}

function jump(turn) {
  pause();
  go(turn);
}

const moves = { first: () => 0, back: () => now - 1, next: () => now + 1, last: () => last };
const keys = { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.next, End: moves.last };
for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", () => jump(move()));
byId("play").addEventListener("click", () => (timer ? pause() : play()));
byId("turn").addEventListener("input", (event) => jump(Number(event.target.value)));
for (const mark of document.querySelectorAll("[data-turn]")) {
  mark.addEventListener("click", () => {
    jump(Number(mark.dataset.turn));
    if (mark.closest("#events")) document.querySelector(".answer").scrollIntoView();
  });
}
// After Back, a browser may put the slider where it was.
addEventListener("pageshow", () => go(now));
document.addEventListener("keydown", (event) => {
  if (Object.hasOwn(keys, event.key) && !event.altKey && !event.metaKey) {
    event.preventDefault();
    jump(keys[event.key]());
  }
});
document.querySelector("main").classList.add("live");
go(0);
