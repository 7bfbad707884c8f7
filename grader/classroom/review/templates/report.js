const byId = (id) => document.getElementById(id);
const rows = [...byId("rows").rows];
const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase(); // no accents
const texts = rows.map((row) => plain(`${row.textContent} ${row.dataset.also}`));

function show(wanted) {
  rows.forEach((row, index) => (row.hidden = !wanted(index)));
  const count = rows.filter((row) => !row.hidden).length;
  byId("shown").textContent = `${count} of ${rows.length}`;
  byId("all").hidden = count === rows.length;
}

function showOnly(wanted) {
  byId("search").value = "";
  show(wanted);
}

function openFeedback(address) {
  const row = rows[/^#s(\d+)$/.exec(address)?.[1]];
  if (!row) return false;
  const cards = row.dataset.cards ? row.dataset.cards.split(" ").map((n) => `card${n}`) : ["no-faults"];
  byId("student").textContent = `${row.cells[0].textContent}: ${row.cells[2].textContent}`;
  byId("results").href = row.dataset.results;
  byId("cards").replaceChildren(...cards.map((id) => byId(id).content.cloneNode(true)));
  byId("feedback").showModal();
  return true;
}

let sorted = { column: null, direction: 1 };
function sortBy(column) {
  sorted = { column, direction: sorted.column === column ? -sorted.direction : 1 };
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const key = (row) => row.cells[column].textContent;
  const order = [...rows].sort((a, b) => sorted.direction * (key(a) - key(b) || compare(key(a), key(b))));
  byId("rows").replaceChildren();
  order.forEach((row) => byId("rows").append(row));
}

byId("search").addEventListener("input", ({ target }) => {
  const words = plain(target.value).split(/[\s,]+/);
  show((index) => words.every((word) => texts[index].includes(word)));
});
byId("all").addEventListener("click", () => showOnly(() => true));
document.addEventListener("click", (event) => {
  const { dataset, hash } = event.target;
  if (dataset.sort) sortBy(dataset.sort);
  else if (dataset.rows) {
    const chosen = new Set(dataset.rows.split(" ").map(Number));
    showOnly((index) => chosen.has(index));
  } else if (openFeedback(hash)) event.preventDefault();
});
show(() => true);
openFeedback(location.hash);
