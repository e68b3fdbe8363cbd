// Which card the keys act on, and leaving the page without losing or misplacing a mark.

import { byId, cardOf, cards, isBlank } from "./cards.js";
import { isSending, isUnreachable } from "./saving.js";

const POLL_MILLISECONDS = 30;
const STAYED_MILLISECONDS = 1500;

export let current = null;
// Until the next page is there, a key would act on a card of this one.
export let isLeaving = false;
let wasWaiting = false;
let isAtEnd = false;

function select(card) {
  if (card === current) return;
  current?.element.classList.remove("current");
  current = card;
  current?.element.classList.add("current");
  wasWaiting = Boolean(card?.isWaiting);
}

export function goTo(card) {
  if (!card) return;
  select(card);
  card.element.focus({ preventScroll: true });
  const isTall = card.element.offsetHeight > innerHeight * 0.6;
  card.element.scrollIntoView({ block: isTall ? "start" : "nearest" });
}

export function step(by) {
  if (current) goTo(cards[cards.indexOf(current) + by]);
  else goTo(isAtEnd && by < 0 ? cards.at(-1) : cards[0]);
}

export function nextWaiting() {
  const place = cards.indexOf(current);
  const others = [...cards.slice(place + 1), ...cards.slice(0, Math.max(place, 0))];
  return others.find((card) => card.isWaiting);
}

// It never stays on a card that is done, whose mark the next key would replace.
export function moveOn() {
  const next = current.isWritten || wasWaiting ? nextWaiting() : cards[cards.indexOf(current) + 1];
  if (next || current.isWaiting) return goTo(next ?? current);
  select(null);
  isAtEnd = true;
  byId("end").focus();
}

const wouldLoseWork = () => isSending() || cards.some((card) => card.isRefused || card.isTypedOver);

// Waits for the marks that are on their way.
export function leave(go) {
  isLeaving = true;
  if (isSending() && !isUnreachable()) return setTimeout(leave, POLL_MILLISECONDS, go);
  go();
  // The browser has asked first, and does not tell whether the person chose to stay.
  if (wouldLoseWork()) setTimeout(() => (isLeaving = false), STAYED_MILLISECONDS);
}

export function reloadAt(card, student = card?.members[0].student) {
  history.replaceState(null, "", card ? `#${card.exercise}-${student}` : location.search);
  leave(() => location.reload());
}

export function start() {
  document.addEventListener("focusin", ({ target }) => cardOf(target) && select(cardOf(target)));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a:not([target])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    leave(() => location.assign(link.href));
  });
  addEventListener("beforeunload", (event) => {
    if (wouldLoseWork()) event.preventDefault();
    else isLeaving = true;
  });
  // The page is still here: its loading was stopped, or Back has returned to it.
  for (const sign of ["pointerdown", "pageshow"]) addEventListener(sign, () => (isLeaving = false));
  history.scrollRestoration = "manual";

  const asked = cardOf(byId(decodeURIComponent(location.hash.slice(1))));
  const first = asked ?? (byId("total") ? undefined : nextWaiting());
  if (first) goTo(first);
  else if (cards.length && isBlank(cards[0].draft)) select(cards[0]);
}
