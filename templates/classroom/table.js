// Only the first rows stay in the page: laying out thousands would slow down every keystroke.
const FIRST_ROWS = 200;
const section = document.getElementById("students");
const [body, search, more] = ["tbody", "input", ".more"].map((part) => section.querySelector(part));
const headers = [...section.querySelectorAll("th")];
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...body.rows].map((element) => {
  const keys = [...element.cells].map((cell) => cell.dataset.value ?? cell.textContent.trim());
  return { element, keys, text: fold([...element.cells].map((cell) => cell.textContent).join(" ")) };
});
let limit = FIRST_ROWS;

function show() {
  const words = fold(search.value).split(/\s+/);
  const found = rows.filter((row) => words.every((word) => row.text.includes(word)));
  body.replaceChildren(...found.slice(0, limit).map((row) => row.element));
  section.querySelector("output").value = `${Math.min(found.length, limit)} / ${rows.length}`;
  more.hidden = found.length <= limit;
}

function sortBy(header) {
  const column = headers.indexOf(header);
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const compare = header.matches(".score") ? (a, b) => a - b : collator.compare;
  rows.sort((a, b) => sign * compare(a.keys[column], b.keys[column]));
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  show();
}

function showAll() {
  limit = Infinity;
  show();
}

for (const header of headers) header.addEventListener("click", () => sortBy(header));
search.addEventListener("input", show);
more.firstElementChild.addEventListener("click", showAll);
addEventListener("beforeprint", showAll);
sortBy(headers[0]);
