// What the served report adds to the plain one: students' pages with forms, and a form for a whole group.
const together = byId("together");
const advice = together.querySelector(".status").textContent;
let outdated = false;
let formIsFor = "";

addEventListener("saved", () => (outdated ||= dialog.open));
Object.assign(pages, {
  mayLeave: allSaved,
  closed: () => outdated && location.reload(),
  read: (id) =>
    request(`student/${id}`).then(
      (response) => response.text(),
      ({ message }) => Object.assign(document.createElement("p"), { className: "banner", textContent: message }).outerHTML,
    ),
  listed() {
    if (formIsFor !== asked("group")) {
      formIsFor = asked("group");
      together.reset();
      byId("question").replaceChildren(...(groups[formIsFor]?.questions ?? []).map((name) => new Option(name)));
      byId("question").hidden = byId("question").length < 2;
      say(together, "", advice);
    }
    const { length } = affected();
    const which = length === listed.length ? `the ${length} listed` : `${length} of those listed`;
    Object.assign(byId("apply"), { textContent: `Apply to ${which}`, disabled: !length });
  },
});
byId("question").addEventListener("change", pages.listed);

const affected = () => listed.filter(({ groups }) => groups[formIsFor]?.includes?.(byId("question").value));
const countOf = (edits) => `${edits.length} student${edits.length === 1 ? "" : "s"}`;
const only = (fields, like) => Object.fromEntries(Object.keys(like).map((name) => [name, fields[name]]));

// `undo` holds the edits that would take back what was already saved on the way here.
async function applyTogether(edits, { undo = [], undoing = false } = {}) {
  try {
    const outcomes = (await post(edits)).map((outcome, at) => ({ ...outcome, edit: edits[at] }));
    const back = ({ edit, before, now }) => ({ ...edit, new: only(before, edit.new), was: now });
    const saved = [...undo, ...outcomes.filter((each) => each.saved).map(back)];
    const left = outcomes.filter((each) => !each.saved).map(({ edit, now }) => ({ ...edit, was: now }));
    const buttons = {};
    if (left.length) buttons["Replace theirs too"] = () => inTurn(() => applyTogether(left, { undo: saved, undoing }));
    if (saved.length && !undoing) buttons.Undo = () => inTurn(() => applyTogether(saved, { undoing: true }));
    const kept = left.length ? ` Left as it was for ${countOf(left)} who already had other points or another comment.` : "";
    say(together, left.length ? "warn" : "good", `${undoing ? "Undone" : "Saved"} for ${countOf(saved)}.${kept}`, buttons);
    await refreshScores();
  } catch (error) {
    say(together, "bad", `Not saved: ${error.message}`);
  }
}

// In place, as reloading would take the Undo button away.
async function refreshScores() {
  const page = await request("./").then((response) => response.text(), () => "");
  const fresh = new DOMParser().parseFromString(page, "text/html");
  if (!fresh.getElementById("data")) return;
  for (const part of [".tiles", ".histogram"]) document.querySelector(part).replaceWith(fresh.querySelector(part));
  const rows = fresh.getElementById("rows").rows;
  const byKey = new Map(students.map((student) => [student.id, student]));
  JSON.parse(fresh.getElementById("data").textContent).students.forEach(({ id, total }, place) => {
    if (byKey.has(id)) Object.assign(byKey.get(id), { total }).row.replaceChildren(...rows[place].cells);
  });
}

together.addEventListener("submit", () => {
  const typed = [...new FormData(together)].filter(([, value]) => value.trim());
  if (!typed.length) return say(together, "bad", "Give points, a comment, or both.");
  const edit = { question: byId("question").value, new: Object.fromEntries(typed), was: { points: "", comment: "" } };
  inTurn(() => applyTogether(affected().flatMap(({ people }) => people.map((student) => ({ ...edit, student })))));
});
