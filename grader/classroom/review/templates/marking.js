const markForm = () => document.querySelector(".adjust");
const inField = () => document.activeElement.matches("[name=points], [name=comment]");
let typedAhead = null; // keys pressed while the next submission loads, which are meant for it

function addressWith(changes) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(changes)) address.searchParams.set(name, value);
  return address;
}

async function move(go, changes = {}) {
  typedAhead = [];
  let arrived = false;
  try {
    if (await allSaved()) {
      const page = await (await request(addressWith({ ...changes, go }))).text();
      byId("sheet").replaceWith(new DOMParser().parseFromString(page, "text/html").getElementById("sheet"));
      history.replaceState(null, "", addressWith({ ...changes, at: byId("sheet").dataset.key }));
      scrollTo(0, 0);
      arrived = true;
    }
  } catch (error) {
    say(markForm(), "bad", error.message);
  }
  const keys = typedAhead;
  typedAhead = null;
  for (const key of arrived ? keys : []) {
    if (press(key) || !inField()) continue;
    const field = document.activeElement;
    if (key.length === 1) field.setRangeText(key, field.selectionStart, field.selectionEnd, "end");
    else if (key === "Backspace") field.value = field.value.slice(0, -1);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function giveAll(ticked, points) {
  for (const box of boxesOf(markForm())) box.checked = ticked;
  setPoints(markForm(), points);
}

const KEYS = {
  j: () => move("next"),
  ArrowRight: () => move("next"),
  k: () => move("previous"),
  ArrowLeft: () => move("previous"),
  h: () => move("stay", { names: new URL(location).searchParams.get("names") === "hidden" ? "shown" : "hidden" }),
  f: () => giveAll(true, markForm().dataset.maximum),
  0: () => giveAll(false, 0),
  c() {
    const { comment } = markForm().elements;
    comment.focus();
    comment.setSelectionRange(comment.value.length, comment.value.length);
  },
  p() {
    markForm().elements.points.focus();
    markForm().elements.points.select();
  },
};

// Whether the key is used up. If not, it belongs to the field that has the cursor.
function press(key) {
  const boxes = boxesOf(markForm());
  if (typedAhead) typedAhead.push(key);
  else if (key === "Enter") move("unmarked");
  else if (key === "Escape") document.activeElement.blur();
  else if (inField()) return false;
  else if (!boxes.length && /^[\d.]$/.test(key)) {
    KEYS.p();
    return false;
  } else if (Object.hasOwn(KEYS, key)) KEYS[key]();
  else if (boxes[key - 1]) boxes[key - 1].click();
  else return false;
  return true;
}

addEventListener("keydown", (event) => {
  const ownEnter = event.key === "Enter" && (event.shiftKey || event.target.matches("a, .adjust button"));
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || ownEnter) return;
  if (event.repeat && !inField() && !event.key.startsWith("Arrow")) return event.preventDefault();
  if (press(event.key)) event.preventDefault();
});
addEventListener("click", ({ target }) => {
  const key = target.closest("button[data-key]")?.dataset.key;
  if (!key) return;
  document.activeElement.blur();
  press(key);
});
addEventListener("saved", ({ detail: [{ left }] }) => {
  byId("left").textContent = left;
  byId("done").value = byId("done").max - left;
  byId("finished").hidden = left > 0;
});
history.replaceState(null, "", addressWith({ at: byId("sheet").dataset.key }));
