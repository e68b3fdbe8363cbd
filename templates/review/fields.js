// The points, the bonus and the comment. Enter or leaving the field saves it, and Escape does not.

import { cardOf, fill, numbers, words } from "./cards.js";
import { goTo, moveOn } from "./moving.js";
import { save } from "./saving.js";

const NUMBER = /^\+?(\d+\.?\d*|\.\d+)(?:\s*\/\s*([1-9]\d*))?$/;

// Throws the sentence to show when it is not a number from 0 to `most`.
function readNumber(typed, most, outOf, refusal) {
  const [, numerator, denominator] = NUMBER.exec(typed.replace(",", ".")) ?? [];
  const value = Number(numerator) / Number(denominator ?? 1);
  // Out of 2 points, 1/2 may be half a point, or one point out of two.
  if (denominator && outOf !== 1 && value > 0 && value <= 1) {
    const [small, large] = [value, value * outOf].map(numbers.format);
    throw new RangeError(fill(words.ambiguous, { typed, small, large }));
  }
  if (!(value <= most)) throw new RangeError(fill(refusal, { most: numbers.format(most) }));
  return value;
}

function changeOf(card, field) {
  const typed = field.value.trim();
  if (field.name === "comment") return { comment: typed.replace(/\s*\n\s*/g, "\n") };
  if (field.name === "bonus") {
    return { bonus: typed ? readNumber(typed, Number(field.dataset.most), 1, words.badBonus) : 0 };
  }
  // What is shown is rounded, and says nothing of the criteria.
  if (typed === field.defaultValue) return { share: card.draft.share };
  if (!typed) return { share: null, met: null };
  const points = readNumber(typed, card.points, card.points, words.badPoints);
  return { share: card.points ? points / card.points : 1, met: null };
}

// Returns false, and leaves the text where it is, if it cannot be saved.
function commit(card, field, isEntered) {
  const judgesAgain = isEntered && card.stale && field.name === "points";
  if (field.value === field.defaultValue && !judgesAgain) return true;
  try {
    const change = changeOf(card, field);
    discard(card, field);
    save(card, change);
    return true;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    complain(card, field, error.message);
    return false;
  }
}

function complain(card, field, message) {
  card.find(".typo").textContent = message;
  field.ariaInvalid = String(Boolean(message));
}

export function discard(card, field) {
  field.value = field.defaultValue;
  complain(card, field, "");
}

export function onFieldKey(event) {
  const field = event.target;
  const card = cardOf(field);
  if (event.key === "Escape") {
    discard(card, field);
    card.draw();
    goTo(card);
  } else if (event.key === "Enter" && !event.isComposing && !(event.shiftKey && field.name === "comment")) {
    event.preventDefault();
    if (!commit(card, field, true)) field.select();
    else if (field.name === "points") moveOn();
    else goTo(card);
  }
}

export function watch(card) {
  for (const field of card.fields) {
    field.addEventListener("input", () => card.draw());
    // A field that stays active has only lost the window, in the middle of a word.
    field.addEventListener("blur", () => field === document.activeElement || commit(card, field, false));
  }
}
