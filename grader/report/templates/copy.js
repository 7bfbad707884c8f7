// Puts a Copy button on each block of code. Call it again for blocks that are added later.
function addCopyButtons(root) {
  for (const code of root.querySelectorAll("pre:not(.output)")) {
    if (code.parentElement.classList.contains("copyable")) continue;
    const frame = Object.assign(document.createElement("div"), { className: "copyable" });
    const button = Object.assign(document.createElement("button"), { className: "copy", type: "button", textContent: "Copy" });
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(code.textContent);
        button.textContent = "Copied";
      } catch {
        // The clipboard is closed to pages in a frame or on plain HTTP.
        getSelection().selectAllChildren(code);
        button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
      }
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
    code.replaceWith(frame);
    frame.append(code, button);
  }
}
addCopyButtons(document);
