// What each card holds, and how it is drawn. A card is one or more answers with one mark.

export const byId = (id) => document.getElementById(id);
export const words = JSON.parse(document.querySelector(".top").dataset.words);
export const NO_MARK = { share: null, bonus: 0, met: null, comment: "" };

const { lang } = document.documentElement;
export const numbers = new Intl.NumberFormat(lang, { maximumFractionDigits: 2, useGrouping: false });
const dates = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });

export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const isBlank = ({ share, bonus, comment }) => share === null && !bonus && !comment;
export const linesOf = (comment) => comment.split("\n").filter(Boolean);

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

class Card {
  // Saves that the server has not answered yet.
  sending = 0;
  // Whether a change that is not on disk yet is a judgement of the answer on screen.
  confirms = false;
  // Why the last save failed: a message, or the marks that somebody saved first.
  refusal = "";
  conflict = null;
  // Who has marked it since this page was loaded. Their mark has not been seen here.
  markedBy = null;

  constructor(element) {
    const { state, exercise, group, points, automatic } = element.dataset;
    Object.assign(this, JSON.parse(state), { element, exercise, group });
    this.points = Number(points);
    this.automatic = Number(automatic);
    this.isWritten = "written" in element.dataset;
    this.needsMark = "needsMark" in element.dataset;
    this.boxes = [...element.querySelectorAll(".criteria input")];
    this.fields = [...element.querySelectorAll(".controls [name]")];
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  // The card of the same group whose mark this one could take.
  get model() {
    if (!this.group || !(isBlank(this.draft) || this.stale)) return undefined;
    const isMarked = (card) => !(isBlank(card.draft) || card.stale || card.isRefused);
    return groups.get(this.group).find(isMarked);
  }

  get isRefused() {
    return Boolean(this.refusal || this.conflict);
  }

  get lacksMark() {
    return this.isRefused || this.stale || (this.needsMark && this.draft.share === null);
  }

  get isWaiting() {
    return this.isRefused || (this.markedBy === null && (this.lacksMark || Boolean(this.model)));
  }

  get isTypedOver() {
    return this.fields.some((field) => field.value !== field.defaultValue);
  }

  get score() {
    return this.scoreOf(this.draft);
  }

  scoreOf({ share, bonus }) {
    return (share === null ? this.automatic : share * this.points) + bonus;
  }

  describe(draft) {
    if (isBlank(draft)) return words.noMark;
    const met = draft.met?.map((isMet, index) => `${isMet ? "✓" : "✗"}${index + 1}`).join(" ");
    const parts = [
      draft.share !== null && `${numbers.format(draft.share * this.points)} / ${numbers.format(this.points)}`,
      met,
      draft.bonus && `bonus ${numbers.format(draft.bonus)}`,
      draft.comment && fill(words.quoted, { text: linesOf(draft.comment).join(" · ") }),
    ];
    return parts.filter(Boolean).join("  ·  ");
  }

  draw() {
    const { draft, element, model } = this;
    const shown = {
      points: draft.share === null ? "" : numbers.format(draft.share * this.points),
      bonus: draft.bonus ? numbers.format(draft.bonus) : "",
      comment: draft.comment,
    };
    for (const field of this.fields) {
      const isUntouched = field.value === field.defaultValue;
      field.defaultValue = shown[field.name];
      if (isUntouched && field.value !== field.defaultValue) field.value = field.defaultValue;
    }
    this.boxes.forEach((box, index) => (box.checked = Boolean(draft.met?.[index])));
    element.classList.toggle("itemised", draft.met !== null);
    element.classList.toggle("stale", this.stale);
    if (this.sending) element.dataset.show = "saving";
    else if (this.isRefused || this.isTypedOver) element.dataset.show = "unsaved";
    else element.dataset.show = this.lacksMark ? "to-mark" : isBlank(draft) ? "" : "saved";

    this.notice(".offer", model && model.describe(model.draft));
    this.notice(".refusal", this.refusal);
    this.notice(".elsewhere", this.markedBy !== null && !this.conflict && (this.markedBy || "?"));
    this.find(".conflict").hidden = !this.conflict;
    if (this.conflict) this.drawConflict();
    this.drawHistory();
  }

  notice(selector, text) {
    this.find(selector).hidden = !text;
    this.find(`${selector} output`).textContent = text || "";
  }

  drawConflict() {
    const row = (who, draft) => [make("dt", {}, who), make("dd", {}, this.describe(draft))];
    const theirs = this.conflict.flatMap(({ members, draft, history }) => {
      const who = history.length ? signature(history[0]) : words.noMark;
      const names = members.map(({ student }) => this.nameOf(student)).join(", ");
      return row(this.conflict.length > 1 ? `${who} (${names})` : who, draft);
    });
    this.find(".conflict dl").replaceChildren(...theirs, ...row(words.yours, this.draft));
  }

  drawHistory() {
    const history = this.find(".history");
    history.hidden = !this.history.length;
    if (history.hidden) return;
    history.querySelector("summary output").textContent = signature(this.history[0]);
    const rows = this.history.map((mark) => {
      const what = this.describe(mark.draft) + (mark.apart ? `  ·  ${words.apart}` : "");
      return make("li", {}, make("span", { className: "muted" }, signature(mark)), make("span", {}, what));
    });
    history.querySelector("ol").replaceChildren(...rows);
  }

  nameOf(student) {
    return this.find(`[data-student="${student}"] bdi`).textContent;
  }
}

export function signature({ marker, at }) {
  return at ? `${marker}, ${dates.format(new Date(at))}` : words.unsigned;
}

export const cards = [...document.querySelectorAll(".answer")].map((element) => new Card(element));
const groups = Map.groupBy(cards, (card) => card.group);

export const cardOf = (element) => cards.find((card) => card.element.contains(element));

// A card's mark also shows on the others of its group, and in the page's totals.
export function redraw(card) {
  for (const each of card.group ? groups.get(card.group) : [card]) each.draw();
  drawTotals();
}

export function drawTotals() {
  const left = cards.filter((card) => card.lacksMark && (card.isRefused || card.markedBy === null));
  if (byId("done")) {
    const bar = document.querySelector(".top progress");
    const waiting = left.reduce((sum, card) => sum + card.members.length, 0);
    byId("done").textContent = bar.value = bar.max - waiting;
    byId("finished").hidden = left.length > 0;
  }
  if (byId("total")) {
    const total = cards.reduce((sum, card) => sum + card.score, 0);
    byId("total").textContent = numbers.format(total);
    byId("zero")?.classList.toggle("above-zero", total > 0);
  }
  byId("refused").hidden = !cards.some((card) => card.isRefused);
}
