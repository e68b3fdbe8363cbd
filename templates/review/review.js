// Saves each mark as it is given, and moves through the answers by keyboard.
"use strict";

const cards = [...document.querySelectorAll(".answer")];
const states = new Map(cards.map((card) => [card, JSON.parse(card.dataset.state)]));
const numbers = new Intl.NumberFormat(document.documentElement.lang, {
  maximumFractionDigits: 2,
  useGrouping: false,
});
const byId = (id) => document.getElementById(id);

// Changes that the server has not confirmed, oldest first. One is sent at a time, to keep the order.
const queue = [];
const isUnsaved = (card) => queue.some((item) => item.card === card);
let current = null;

function draw(card) {
  const { share, stale, waiting, refusal } = states.get(card);
  const saved = share !== null || card.querySelector("textarea").value.trim();
  const settled = waiting ? "to-mark" : saved ? "saved" : "";
  card.dataset.show = refusal || isUnsaved(card) ? "saving" : settled;
  card.classList.toggle("stale", stale);
  card.querySelector(".refusal").textContent = refusal ?? "";
  const field = card.querySelector("input");
  if (!refusal && !isUnsaved(card) && field !== document.activeElement) {
    field.value = share === null ? "" : numbers.format(share * card.dataset.points);
  }
  for (const level of card.querySelectorAll("[data-share]")) {
    const chosen = share !== null && Math.abs(level.dataset.share - share) < 1e-6;
    level.setAttribute("aria-pressed", chosen);
  }
}

function drawTotals() {
  const done = cards.filter((card) => !states.get(card).waiting).length;
  if (byId("done")) {
    byId("done").textContent = document.querySelector(".top progress").value = done;
    byId("finished").hidden = done < cards.length;
  }
  if (byId("total")) {
    const scores = [...states].map(([card, { share }]) =>
      share === null ? Number(card.dataset.automatic) : share * card.dataset.points,
    );
    byId("total").textContent = numbers.format(scores.reduce((sum, score) => sum + score, 0));
  }
  if (byId("undecided")) {
    byId("undecided").hidden = [...states.values()].some((s) => s.share !== null && !s.stale);
  }
}

function save(card, change) {
  const last = queue.at(-1);
  // A comment is saved at each letter, and only its latest form matters.
  if (queue.length > 1 && last.card === card && "comment" in last.change && "comment" in change) {
    queue.pop();
  }
  queue.push({ card, change });
  draw(card);
  if (queue.length === 1) send();
}

async function send() {
  const { card, change } = queue[0];
  const { student, exercise, digest } = card.dataset;
  try {
    const response = await fetch("./mark", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ student, exercise, digest, ...change }),
    });
    const refused = async () => ({ ...states.get(card), refusal: await response.text() });
    states.set(card, await (response.ok ? response.json() : refused()));
  } catch {
    byId("unsaved").hidden = false;
    setTimeout(send, 1000);
    return;
  }
  byId("unsaved").hidden = true;
  queue.shift();
  draw(card);
  drawTotals();
  if (queue.length) send();
}

function select(card) {
  current?.classList.remove("current");
  current = card;
  card.classList.add("current");
}

function goTo(card) {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

function nextWaiting() {
  const start = cards.indexOf(current) + 1;
  const order = [...cards.slice(start), ...cards.slice(0, start)];
  return order.find((card) => states.get(card).waiting && !isUnsaved(card));
}

// Leaving for another page waits for the marks that are on their way.
function leave(address) {
  if (queue.length && byId("unsaved").hidden) setTimeout(leave, 30, address);
  else location.assign(address);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea")) {
    if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey)) {
      event.preventDefault();
      const { name, value } = event.target;
      const points = name === "points" ? parseFloat(value.replace(",", ".")) : NaN;
      goTo(current);
      // Typed points move on as a digit does, or the next digit would replace them.
      if (event.key === "Enter" && points >= 0 && points <= current.dataset.points) {
        goTo(nextWaiting() ?? current);
      }
    }
    return;
  }
  // On a French keyboard, the digits' keys give digits only with Shift.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const key = digit ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  const step = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 }[key];
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const control = current?.querySelector(selector) ?? document.querySelector(`a${selector}, .top ${selector}`);
  if (current && step) goTo(cards[cards.indexOf(current) + step]);
  else if (current && key === "n") goTo(nextWaiting());
  else if (!control && !(current && key === "x")) return;
  // A key held down must not mark a whole class.
  else if (event.repeat) return;
  else if (!control) save(current, { points: "" });
  else if (control.matches("input")) control.focus(), control.select();
  else if (control.matches("textarea")) control.focus(), (control.selectionStart = control.value.length);
  else {
    control.click();
    if (current?.contains(control)) goTo(nextWaiting() ?? current);
  }
  event.preventDefault();
}

for (const card of cards) {
  card.addEventListener("focusin", () => select(card));
  card.addEventListener("focusout", () => setTimeout(draw, 0, card));
  card.addEventListener("change", ({ target }) => {
    if (target.name === "points") save(card, { points: target.value });
  });
  card.addEventListener("input", ({ target }) => {
    if (target.name === "comment") save(card, { comment: target.value.toWellFormed() });
  });
  card.addEventListener("click", ({ target }) => {
    if (target.dataset.share) save(card, { share: Number(target.dataset.share) });
    const { share, stale } = states.get(card);
    if (target.closest(".keep") && stale) save(card, { share });
  });
  draw(card);
}
drawTotals();

document.addEventListener("keydown", onKey);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link && queue.length) event.preventDefault(), leave(link.href);
});
byId("names").addEventListener("click", () => {
  const address = new URL(location);
  if (address.searchParams.has("names")) address.searchParams.delete("names");
  else address.searchParams.set("names", "hidden");
  address.hash = current?.id ?? "";
  leave(address);
});
byId("zero")?.addEventListener("click", () => save(cards[0], { share: 0 }));
addEventListener("beforeunload", (event) => {
  if (queue.length || [...states.values()].some((state) => state.refusal)) event.preventDefault();
});

const first = byId(location.hash.slice(1)) ?? (byId("total") ? null : nextWaiting());
if (first) goTo(first);
else if (cards.length) select(cards[0]);
