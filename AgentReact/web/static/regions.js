// The server renders each region. One is replaced only when it has changed, and keeps its focus and what was open.

import { restoreDrafts } from "./drafts.js";
import { request } from "./requests.js";

const states = new WeakMap();
let revealed = "";

function replace(region, html) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const opened = new Map([...region.querySelectorAll("details[id]")].map((details) => [details.id, details.open]));
  const wasAtTheEnd = region.scrollHeight - region.scrollTop - region.clientHeight < 60;
  region.innerHTML = html;
  restoreDrafts(region);
  for (const details of region.querySelectorAll("details[id]")) details.open = opened.get(details.id) ?? details.open;
  const draft = focused?.dataset.draft;
  const twin = draft && [...region.querySelectorAll("[data-draft]")].find((field) => field.dataset.draft === draft);
  if (twin) {
    twin.focus({ preventScroll: true });
    if (focused.selectionStart !== null) twin.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  if (wasAtTheEnd) region.scrollTop = region.scrollHeight;
  const question = region.querySelector("[data-reveal]");
  if (question && question.dataset.reveal !== revealed) {
    revealed = question.dataset.reveal;
    question.scrollIntoView({ block: "start" });
    // The keyboard goes on from the new question, unless the student is typing elsewhere.
    if (!document.activeElement.matches("textarea, input") || !document.activeElement.value) {
      question.tabIndex = -1;
      question.focus({ preventScroll: true });
    }
  }
  region.dispatchEvent(new Event("rendered", { bubbles: true }));
}

async function refresh(region) {
  const state = states.get(region) ?? states.set(region, {}).get(region);
  state.isStale = true;
  if (state.isLoading) return;
  state.isLoading = true;
  region.setAttribute("aria-busy", "true");
  while (state.isStale) {
    state.isStale = false;
    try {
      const html = await (await request(`/region/${region.dataset.region}`)).text();
      if (html !== state.html) replace(region, (state.html = html));
    } catch (error) {
      if (!document.getElementById("offline").hidden) break;
      state.html = null;
      region.replaceChildren(Object.assign(document.createElement("p"), { className: "flag finding", textContent: error.message }));
    }
  }
  region.removeAttribute("aria-busy");
  state.isLoading = false;
}

// Follow the server's changes. A browser allows few connections, so a hidden tab gives its own up.
export function follow() {
  let stream;
  const connect = () => {
    stream?.close();
    if (document.hidden) return;
    let last = {};
    stream = new EventSource("/changes");
    stream.onmessage = ({ data }) => {
      const versions = JSON.parse(data);
      document.getElementById("offline").hidden = true;
      for (const region of document.querySelectorAll("[data-region]")) {
        const kind = "talk" in region.dataset ? "talk" : "work";
        if (versions[kind] !== last[kind]) refresh(region);
      }
      last = versions;
    };
    stream.onerror = () => {
      stream.close();
      setTimeout(() => (document.getElementById("offline").hidden = stream.readyState === EventSource.OPEN), 2500);
      setTimeout(connect, 1500);
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
