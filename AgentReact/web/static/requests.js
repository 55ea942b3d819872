// Talking to the server, and telling the student how it went.

const LOST = "Le programme ne répond pas. Relancez-le : ce que vous tapiez est gardé.";
let hiding;

export function tell(text, isAnError = false) {
  const toast = document.getElementById("toast");
  // An open dialog covers everything that is not inside it.
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  Object.assign(toast, { textContent: text, hidden: !text, className: isAnError ? "error" : "" });
  clearTimeout(hiding);
  hiding = setTimeout(() => (toast.hidden = true), isAnError ? 12000 : 3000);
}

// Return the response, or throw an error whose message is for the student.
export async function request(address, options) {
  const response = await fetch(address, options).catch(() => Promise.reject(new Error(LOST)));
  if (response.ok) return response;
  const { error, question } = await response.json().catch(() => ({ error: LOST }));
  throw Object.assign(new Error(error ?? question), { isAQuestion: Boolean(question) });
}

// Send something. If it would replace something else, ask, and send it again. Return null if the student declines.
export async function sendWithAgreement(send) {
  try {
    return await send(false);
  } catch (error) {
    if (!error.isAQuestion) throw error;
    return confirm(error.message) ? send(true) : null;
  }
}
