// What is typed and not yet sent is kept in the browser, so that a reload, a closed tab or a stopped server loses none of it.

const keyOf = (field) => `${document.body.dataset.workspace} ${field.dataset.draft}`;

export function keepDraft(field) {
  localStorage.setItem(keyOf(field), field.value);
}

export function restoreDrafts(root) {
  for (const field of root.querySelectorAll("[data-draft]")) {
    field.value = localStorage.getItem(keyOf(field)) ?? field.value;
  }
}

export function forgetDrafts(root) {
  for (const field of root.querySelectorAll("[data-draft]")) localStorage.removeItem(keyOf(field));
}

// Hand over each draft whose name starts with `prefix`, from whichever screen it was typed on, and forget it once it is sent.
export async function sendDrafts(prefix, send) {
  const start = `${document.body.dataset.workspace} ${prefix}`;
  for (const [key, text] of Object.entries(localStorage).filter(([key]) => key.startsWith(start))) {
    if (text.trim()) await send(key.slice(start.length), text);
    localStorage.removeItem(key);
  }
}

document.addEventListener("input", ({ target }) => target.dataset?.draft && keepDraft(target));
// Another tab has typed in the same field.
window.addEventListener("storage", () => restoreDrafts(document));
