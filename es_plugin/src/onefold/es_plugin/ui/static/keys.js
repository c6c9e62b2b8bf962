// Lets one key press each button of the review queue. The buttons work without this.

let pressed = false; // a second key before the next pair has loaded would answer this pair twice

// A page that the browser's Back restores from memory would offer a pair that is answered, and the wrong Undo.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("keydown", (event) => {
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (pressed || chord || event.repeat || event.target.closest("input, select, textarea")) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
  if (button) {
    pressed = true;
    button.click();
  }
});
for (const key of document.querySelectorAll("kbd")) key.hidden = false;
