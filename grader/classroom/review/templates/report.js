// The address holds all that is shown (search, sort, group, student), so that Back and reloading keep it.
const { students, groups } = JSON.parse(byId("data").textContent);
const dialog = byId("feedback");
const asked = (name) => new URLSearchParams(location.search).get(name) ?? "";
const { compare } = new Intl.Collator(undefined, { numeric: true });
const ORDERS = {
  name: (a, b) => compare(a.names[0], b.names[0]),
  id: (a, b) => compare(a.ids[0], b.ids[0]),
  score: (a, b) => (a.total ?? -1) - (b.total ?? -1),
};
// The served page replaces these.
const pages = { read: async (id) => byId(`page-${id}`).textContent, mayLeave: async () => true, closed() {}, listed() {} };
let listed = students;
let sortedBy = "";
let opened = "";

[...byId("rows").rows].forEach((row, place) => {
  const student = Object.assign(students[place], { row });
  student.index = searchable(student.ids, `${student.names.join(" ")} ${row.cells[3].textContent} ${row.cells[4].textContent}`);
  for (const id in student.groups) groups[id].size = (groups[id].size ?? 0) + 1;
});

function go(changes, { push = false, hash = location.hash } = {}) {
  const address = new URL(location);
  address.hash = hash;
  for (const [name, value] of Object.entries(changes)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history[push ? "pushState" : "replaceState"](null, "", address);
  return show();
}

function show() {
  showTable();
  return showStudent(students.find(({ id }) => id === asked("student")));
}

function showTable() {
  const [, minus, column] = /^(-?)(name|id|score)$/.exec(asked("sort")) ?? [];
  const sorted = column ? students.toSorted((a, b) => (minus ? -1 : 1) * ORDERS[column](a, b)) : students;
  if (sortedBy !== asked("sort")) byId("rows").replaceChildren(...sorted.map(({ row }) => row));
  sortedBy = asked("sort");
  for (const button of document.querySelectorAll("[data-sort]")) {
    const direction = minus ? "descending" : "ascending";
    button.parentNode.ariaSort = button.dataset.sort === column ? direction : null;
  }
  const group = Object.hasOwn(groups, asked("group")) && groups[asked("group")];
  listed = search(sorted, asked("q")).filter((student) => !group || asked("group") in student.groups);
  const wanted = new Set(listed);
  for (const student of students) student.row.hidden = !wanted.has(student);
  if (byId("search").value !== asked("q")) byId("search").value = asked("q");
  byId("shown").textContent = `${listed.length} of ${students.length}`;
  byId("all").hidden = !group && !asked("q");
  byId("group").hidden = !group;
  byId("cause").textContent = group ? `${group.questions.join(", ")}: ${group.heading.replaceAll("`", "")}` : "";
  pages.listed();
}

async function showStudent(student) {
  if (opened === (student?.id ?? "")) return;
  opened = student?.id ?? "";
  if (!student) {
    dialog.close();
    byId("panel").replaceChildren();
    return pages.closed();
  }
  const page = await pages.read(student.id);
  if (opened !== student.id) return;
  byId("panel").innerHTML = page; // from the templates, which have escaped everything in it
  addCopyButtons(dialog);
  if (!dialog.open) dialog.showModal();
  const place = listed.indexOf(student);
  byId("place").textContent = place < 0 ? "" : `${place + 1} of ${listed.length}`;
  byId("previous").disabled = place < 1;
  byId("next").disabled = place === listed.length - 1;
  for (const link of dialog.querySelectorAll("[data-group]")) {
    const size = groups[link.dataset.group]?.size ?? 0;
    Object.assign(link, { hidden: size < 2, textContent: `List the ${size} submissions that share this` });
  }
  const ofGroup = dialog.querySelector(`[data-line]:has([data-group="${CSS.escape(asked("group"))}"])`);
  showLine(ofGroup ?? dialog.querySelector("[data-line][open]"));
}

function showLine(check) {
  if (!check) return;
  const file = [...dialog.querySelectorAll(".files section")].find(({ dataset }) => dataset.file === check.dataset.file);
  const line = file?.querySelectorAll("li")[check.dataset.line - 1];
  if (!line || line.classList.contains("current")) return;
  dialog.querySelector(".current")?.classList.remove("current");
  line.classList.add("current");
  const pane = dialog.querySelector(".files");
  pane.scrollTop = line.offsetTop - pane.clientHeight / 3;
}

async function leave(changes, how) {
  if (await pages.mayLeave()) await go(changes, how);
}

function step(by) {
  const student = listed[listed.findIndex(({ id }) => id === opened) + by];
  if (student) leave({ student: student.id });
}

byId("search").addEventListener("input", ({ target }) => go({ q: target.value }));
byId("all").addEventListener("click", () => go({ q: "", group: "" }, { push: true }));
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("close").addEventListener("click", () => leave({ student: "" }));
dialog.addEventListener("close", () => dialog.open || go({ student: "" }));
addEventListener("keydown", (event) => {
  if (!dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") {
    event.preventDefault();
    leave({ student: "" });
  } else if (!event.target.matches("input:not([type=checkbox]), textarea")) {
    const by = { j: 1, k: -1 }[event.key];
    if (by) step(by);
  }
});
addEventListener("popstate", async () => ((await pages.mayLeave()) ? show() : go({ student: opened }, { push: true })));
addEventListener("click", async (event) => {
  showLine(event.target.closest("[data-line]"));
  const { sort, group, student } = event.target.dataset;
  if (!(sort || group || student) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (sort) go({ sort: asked("sort") === sort ? `-${sort}` : sort });
  else if (student) go({ student }, { push: true });
  else {
    await leave({ group, q: "", student: "" }, { push: true, hash: "students" });
    byId("students").scrollIntoView();
  }
});
