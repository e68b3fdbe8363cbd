// Sends each change to the server, one at a time to keep their order.

import { byId, cards, linesOf, redraw } from "./cards.js";

const RETRY_MILLISECONDS = 1000;
const CONFLICT = 409;

// By exercise, each line of comment in use and its number of uses, oldest first.
export const comments = JSON.parse(document.querySelector(".top").dataset.comments);
const queue = [];

export const isSending = () => queue.length > 0;
export const isUnreachable = () => !byId("unsaved").hidden;

// `request` makes the body when its turn comes, since an earlier save changes the versions.
export function send(route, request, onAnswer) {
  queue.push({ route, request, onAnswer });
  if (queue.length === 1) sendFirst();
}

async function sendFirst() {
  const { route, request, onAnswer } = queue[0];
  const body = request();
  let answer = {};
  try {
    if (body) answer = await post(route, { ...body, marker: byId("marker").value });
  } catch {
    byId("unsaved").hidden = false;
    setTimeout(sendFirst, RETRY_MILLISECONDS);
    return;
  }
  byId("unsaved").hidden = true;
  queue.shift();
  if (queue.length) queueMicrotask(sendFirst);
  onAnswer(answer);
}

async function post(route, body) {
  const response = await fetch(`./${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body, (_, value) => (typeof value === "string" ? value.toWellFormed() : value)),
  });
  if (response.ok) return { saved: await response.json() };
  if (response.status === CONFLICT) return { conflict: await response.json() };
  return { refusal: await response.text() };
}

// Giving points is a judgement of the answer on screen. A remark beside older points is not.
export function save(card, change) {
  const draft = { ...card.draft, ...change };
  const judges = "share" in change || !card.stale || (draft.share === null && !card.draft.bonus);
  Object.assign(card, { draft, refusal: "", confirms: card.confirms || judges });
  if (judges) card.stale = false;
  for (const line of linesOf(draft.comment)) noteComment(card.exercise, line);
  card.sending += 1;
  // Only a card's latest draft is sent, and none while somebody else's mark is in the way.
  const request = () => card.sending === 1 && !card.conflict && decision(card, card.members);
  send("decide", request, (answer) => onDecided(card, answer));
  redraw(card);
}

export function decision({ exercise, draft, confirms }, members) {
  return { exercise, members, draft, confirms };
}

// The digests stay those of the answers on screen, whatever a batch has done since.
export function takeVersions(card, members) {
  const versions = new Map(members.map(({ student, version }) => [student, version]));
  for (const member of card.members) member.version = versions.get(member.student);
}

function onDecided(card, { saved, conflict, refusal }) {
  card.sending -= 1;
  if (refusal) card.refusal = refusal;
  if (conflict) card.conflict = conflict.cards;
  if (saved) {
    takeVersions(card, saved.card.members);
    Object.assign(card, { history: saved.card.history, markedBy: null });
    if (!card.sending) Object.assign(card, { draft: saved.card.draft, stale: saved.card.stale, confirms: false });
    if (!isSending()) comments[card.exercise] = saved.comments;
    if (byId("undecided")) byId("undecided").hidden = saved.settled;
    noteColleagues(card.exercise, saved.markers);
  }
  redraw(card);
}

function noteComment(exercise, line) {
  comments[exercise] ??= [];
  if (!comments[exercise].some(([known]) => known === line)) comments[exercise].push([line, 1]);
}

// Two people on one question then step over each other's cards.
function noteColleagues(exercise, markers) {
  for (const card of cards.filter((each) => each.exercise === exercise)) {
    const newer = card.members.map(({ student, version }) => markers[student]?.version > version && markers[student]);
    if (!newer.every(Boolean) || card.markedBy === newer[0].marker) continue;
    card.markedBy = newer[0].marker;
    card.draw();
  }
}
