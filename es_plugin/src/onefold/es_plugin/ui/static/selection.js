// Keeps a split with nothing selected from being sent. Without this, the server sends the reader back with the reason.

const together = document.getElementById("together");
const button = together?.querySelector("button");

button?.addEventListener("click", () => {
  const selected = new FormData(together).has("id");
  button.setCustomValidity(selected ? "" : "Tick “Select” on at least one page first.");
});
