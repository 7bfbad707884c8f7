// Each form saves itself. It sends only the fields that were changed, with the values that they replace.
const TYPING_PAUSE = 400;
const changed = new Map(); // form -> the names of its fields that are not saved yet
let saving = Promise.resolve();
let underWay = 0;
let timer;

async function request(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("`grader review` does not answer. If it was stopped, start it again and open its new address.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function post(edits) {
  const headers = { "Content-Type": "application/json" };
  const outcomes = await (await request("save", { method: "POST", headers, body: JSON.stringify(edits) })).json();
  const scores = new Map();
  outcomes.forEach(({ score, total }, place) => {
    const { student, question } = edits[place];
    scores.set(`${student} ${question}`, score).set(`${student} total`, total);
  });
  for (const place of document.querySelectorAll("[data-score]")) {
    if (scores.has(place.dataset.score)) place.textContent = scores.get(place.dataset.score);
  }
  dispatchEvent(new CustomEvent("saved", { detail: outcomes }));
  return outcomes;
}

function say(form, kind, text, buttons = {}) {
  const status = form.querySelector(".status");
  status.className = `status ${kind}`;
  status.textContent = text;
  for (const [textContent, onclick] of Object.entries(buttons)) {
    status.append(" ", Object.assign(document.createElement("button"), { type: "button", textContent, onclick }));
  }
}

const boxesOf = (form) => [...form.querySelectorAll("[name=rubric]")];
const valueOf = (form, name) =>
  name === "rubric" ? boxesOf(form).filter((box) => box.checked).map((box) => box.value) : form.elements[name].value;

function fill(form, fields, names) {
  for (const name of names) {
    if (name === "rubric") for (const box of boxesOf(form)) box.checked = fields.rubric.includes(box.value);
    else form.elements[name].value = fields[name];
  }
}

function touch(form, ...names) {
  changed.set(form, new Set([...(changed.get(form) ?? []), ...names]));
  say(form, "", "Not saved yet");
}

async function saveForm(form, replacing) {
  const names = [...changed.get(form)];
  const values = Object.fromEntries(names.map((name) => [name, valueOf(form, name)]));
  const was = JSON.parse(form.dataset.was);
  const { people, question } = form.dataset;
  const edits = people.split(" ").map((student, at) => ({ student, question, new: values, was: replacing?.[at].now ?? was }));
  changed.delete(form);
  try {
    const outcomes = await post(edits);
    const refused = outcomes.find(({ saved }) => !saved);
    if (refused) {
      touch(form, ...names);
      return offerChoice(form, refused, outcomes);
    }
    // What was typed meanwhile stays, and so does the text under the cursor.
    const [{ now, signature }] = outcomes;
    const typing = (name) => name === "comment" && names.includes(name) && document.activeElement === form.elements.comment;
    const settled = Object.keys(now).filter((name) => !changed.get(form)?.has(name));
    fill(form, now, settled.filter((name) => !typing(name)));
    for (const name of [...names, ...settled]) was[name] = now[name];
    form.dataset.was = JSON.stringify(was);
    form.querySelector(".flag")?.remove();
    if (!changed.has(form)) say(form, "good", signature ? `Saved: ${signature}` : "Saved");
  } catch (error) {
    touch(form, ...names);
    say(form, "bad", `Not saved: ${error.message}`, {
      "Try again": () => inTurn(() => changed.has(form) && saveForm(form)),
      Discard: () => takeOver(form, was, ""),
    });
  }
}

function offerChoice(form, { now, signature }, outcomes) {
  const theirs = [now.points && `points: ${now.points}`, now.comment && `“${now.comment}”`].filter(Boolean).join(", ");
  say(form, "bad", `Not saved: this was changed elsewhere${signature && ` (${signature})`} to ${theirs || "nothing"}.`, {
    "Save mine": () => inTurn(() => changed.has(form) && saveForm(form, outcomes)),
    "Keep theirs": () => takeOver(form, now, signature),
  });
}

function takeOver(form, fields, signature) {
  changed.delete(form);
  fill(form, fields, Object.keys(fields));
  form.dataset.was = JSON.stringify(fields);
  say(form, "", signature);
}

function inTurn(task) {
  underWay += 1;
  return (saving = saving.then(task).finally(() => (underWay -= 1)));
}

// A form that was refused waits for its next change, or for one of its buttons.
function saveChanges() {
  clearTimeout(timer);
  return inTurn(async () => {
    for (const form of [...changed.keys()]) if (!form.querySelector(".status.bad")) await saveForm(form);
  });
}

async function allSaved() {
  await saveChanges();
  const [unsaved] = changed.keys();
  unsaved?.closest("details")?.setAttribute("open", "");
  unsaved?.scrollIntoView({ block: "nearest" });
  return !unsaved;
}

function setPoints(form, points) {
  form.elements.points.value = points;
  touch(form, "points", "rubric");
  saveChanges();
}

function addUpRubric(form) {
  const share = (box) => box.dataset.points.split("/").reduce((top, bottom) => top / bottom);
  const ticked = boxesOf(form).filter((box) => box.checked);
  const sum = ticked.reduce((total, box) => total + Number(share(box)), 0);
  setPoints(form, ticked.length ? Math.min(Number(sum.toFixed(6)), form.dataset.maximum) : "");
}

addEventListener("input", ({ target }) => {
  const form = target.closest(".adjust");
  if (!form) return;
  if (target.name === "rubric") return addUpRubric(form);
  touch(form, target.name);
  clearTimeout(timer);
  if (target.name === "comment") timer = setTimeout(saveChanges, TYPING_PAUSE);
});
addEventListener("focusout", ({ target }) => changed.has(target.form) && saveChanges());
addEventListener("click", ({ target }) => {
  if (target.name !== "keep") return;
  touch(target.form, "points");
  saveChanges();
});
addEventListener("submit", (event) => {
  event.preventDefault();
  saveChanges();
});
addEventListener("beforeunload", (event) => {
  if (changed.size || underWay) event.preventDefault();
});
