// What each button does. A key presses the button that has it in `data-key`.

import { NO_MARK, byId, cardOf, cards, drawTotals, fill, redraw, words } from "./cards.js";
import { discard, onFieldKey, watch } from "./fields.js";
import { onListKey, openComments, setApart } from "./lists.js";
import { current, goTo, isLeaving, leave, moveOn, nextWaiting, reloadAt, start, step } from "./moving.js";
import { save, send, takeVersions } from "./saving.js";

const tick = (card, met) => save(card, { met, share: met.filter(Boolean).length / met.length });

const ON_A_CARD = {
  tick: (card) => tick(card, card.boxes.map((box) => box.checked)),
  all: (card) => tick(card, card.boxes.map(() => true)),
  none: (card) => tick(card, card.boxes.map(() => false)),
  keep: (card) => save(card, card.draft),
  retry: (card) => save(card, {}),
  accept: (card) => save(card, card.model.draft),
  comments: openComments,
  members: (card) => card.find("dialog").showModal(),
  takeOut: (card, button) => setApart(card, button.value, true),
  putBack: (card, button) => setApart(card, button.value, false),
  reload: (card) => reloadAt(card),
  clear(card) {
    for (const field of card.fields) discard(card, field);
    if (card.history.length || card.sending || card.isRefused) save(card, NO_MARK);
    else card.draw();
  },
  mine(card) {
    takeVersions(card, card.conflict.flatMap((theirs) => theirs.members));
    card.conflict = null;
    save(card, {});
  },
  theirs(card) {
    const [{ members, draft, history, stale }, ...others] = card.conflict;
    Object.assign(card, { draft, history, stale, conflict: null, confirms: false, markedBy: null });
    // Its members no longer share one mark.
    if (others.length) reloadAt(card);
    else takeVersions(card, members);
    redraw(card);
  },
};

const ON_THE_PAGE = {
  close: (button) => button.closest("dialog").close(),
  help: () => byId("help").showModal(),
  firstRefused: () => goTo(cards.find((card) => card.isRefused)),
  names() {
    const address = new URL(location);
    if (address.searchParams.has("names")) address.searchParams.delete("names");
    else address.searchParams.set("names", "hidden");
    address.hash = current ? `${current.exercise}-${current.members[0].student}` : "";
    leave(() => location.assign(address));
  },
  settle(button) {
    send("settle", () => JSON.parse(button.value), ({ saved, conflict, refusal }) => {
      if (saved) reloadAt(null);
      else byId("not-settled").textContent = refusal ?? fill(words.changedBy, conflict.theirs[0]);
    });
  },
};

function onClick({ target }) {
  const control = target.closest("[data-action]");
  const action = control?.dataset.action;
  if (action in ON_THE_PAGE) ON_THE_PAGE[action](control);
  else if (action) {
    const card = cardOf(control);
    // Enter must then move on, and not press this button again.
    if (!control.closest("dialog")) card.element.focus({ preventScroll: true });
    ON_A_CARD[action](card, control);
  }
}

function keyOf(event) {
  // On a French keyboard, the digits' keys give digits only with Shift.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  return digit ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
}

function controlOf(key) {
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const own = current?.element.querySelectorAll(selector) ?? [];
  const shared = [...document.querySelectorAll(selector)].filter((each) => !each.closest(".answer"));
  return [...own, ...shared].find((each) => !each.closest("[hidden]") && getComputedStyle(each).display !== "none");
}

function press(control) {
  if (control.matches("textarea")) {
    control.focus();
    control.selectionStart = control.value.length;
  } else if (control.matches("input:not([type])")) {
    control.focus();
    control.select();
  } else {
    control.click();
    if ("movesOn" in control.dataset && !isLeaving) moveOn();
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key)) return;
  const [key, dialog] = [keyOf(event), document.querySelector("dialog[open]")];
  if (isLeaving) return event.preventDefault();
  if (dialog) return onListKey(event, dialog, key);
  if (event.target === byId("marker")) {
    if (key === "Enter" || key === "Escape") event.target.blur();
    return;
  }
  if (event.target.matches(".controls [name]")) return onFieldKey(event);
  if (key === "Enter" && event.target.matches("a, button, summary")) return;

  const by = cards.length && { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 }[key];
  const control = controlOf(key);
  if (by) step(by);
  else if (key === "n" && cards.length) goTo(nextWaiting());
  else if (!(control || (key === "Enter" && current))) return;
  // A key held down must not mark a whole class.
  else if (!event.repeat) control ? press(control) : moveOn();
  event.preventDefault();
}

// Each window has its own name, so that two people can share one computer.
const marker = byId("marker");
marker.value = sessionStorage.getItem("marker") ?? marker.value;
marker.addEventListener("input", () => sessionStorage.setItem("marker", marker.value));

for (const card of cards) {
  watch(card);
  card.draw();
}
drawTotals();
document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
start();
