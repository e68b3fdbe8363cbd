// The two lists that open over a card: the comments in use, and the members of its group.

import { byId, fill, linesOf, make, redraw, words } from "./cards.js";
import { goTo, reloadAt } from "./moving.js";
import { comments, decision, save, send } from "./saving.js";

export function openComments(card) {
  const dialog = byId("comments");
  const rows = (comments[card.exercise] ?? []).map((use, index) => commentRow(card, ...use, index));
  dialog.querySelector("ol").replaceChildren(...rows);
  dialog.querySelector(".typo").textContent = "";
  dialog.showModal();
}

function commentRow(card, line, uses, index) {
  const lines = linesOf(card.draft.comment);
  const isUsed = lines.includes(line);
  const toggle = () => {
    const others = lines.filter((each) => each !== line);
    save(card, { comment: (isUsed ? others : [...others, line]).join("\n") });
    byId("comments").close();
    goTo(card);
  };
  const number = make("kbd", {}, index < 9 ? index + 1 : "·");
  const choice = make("button", { className: "choice", ariaPressed: isUsed, onclick: toggle }, number, make("bdi", {}, line));
  const edit = make("button", { className: "edit quiet", onclick: () => reword(card, line, row) }, words.edit);
  const row = make("li", {}, choice, make("span", { className: "muted" }, `×${uses}`), edit);
  return row;
}

function reword(card, old, row) {
  const field = make("input", { value: old, ariaLabel: words.edit, dir: "auto" });
  field.addEventListener("keydown", ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    field.readOnly = true;
    const request = () => ({ exercise: card.exercise, old, new: field.value });
    send("reword", request, ({ refusal }) => {
      field.readOnly = false;
      if (refusal) byId("comments").querySelector(".typo").textContent = refusal;
      else reloadAt(card);
    });
  });
  row.replaceChildren(field, make("small", { className: "muted" }, words.everywhere));
  field.focus();
}

export function setApart(card, student, apart) {
  const members = card.members.filter((member) => member.student === student);
  const request = () => !card.isRefused && { ...decision(card, members), confirms: false, apart };
  send("decide", request, ({ saved, conflict, refusal }) => {
    if (saved) return reloadAt(card, student);
    card.find("dialog").close();
    if (conflict) card.refusal = fill(words.changedBy, conflict.theirs[0]);
    if (refusal) card.refusal = refusal;
    redraw(card);
  });
}

export function onListKey(event, dialog, key) {
  if (event.target.matches("input")) return;
  const choices = [...dialog.querySelectorAll(".choice")];
  const row = event.target.closest("li");
  const by = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 }[key];
  if (by) choices[choices.indexOf(row?.querySelector(".choice")) + by]?.focus();
  else if (/^[1-9]$/.test(key)) event.repeat || choices[key - 1]?.click();
  else if (key === "e") row?.querySelector(".edit")?.click();
  else return;
  event.preventDefault();
}
