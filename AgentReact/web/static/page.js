// The page's behaviour. Each `data-` attribute of the templates is given its meaning here.

import { forgetDrafts, restoreDrafts, sendDrafts } from "./drafts.js";
import { follow } from "./regions.js";
import { request, sendWithAgreement, tell } from "./requests.js";
import "./uploads.js";

const [panel, dialog, composer] = ["panel", "dialog", "composer"].map((id) => document.getElementById(id));
const MARKS = ".sheet :is(.finding, .doubt)[tabindex], .sheet .gap";
let current; // the sentence or the gap that the panel is about

function closePanel() {
  panel.hidden = true;
  for (const piece of document.querySelectorAll(".current")) piece.classList.remove("current");
}

function close(inside) {
  if (dialog.contains(inside)) return dialog.close();
  if (!panel.contains(inside)) return;
  closePanel();
  current?.focus();
}

async function load(container, address) {
  const html = await (await request(`/region/${address}`)).text();
  document.body.append(document.getElementById("toast"));
  container.innerHTML = html;
  restoreDrafts(container);
}

async function openPanel(element, address) {
  await load(panel, address);
  closePanel();
  current = element;
  panel.hidden = false;
  const pieces = element.dataset.key ? document.querySelectorAll(`[data-key="${element.dataset.key}"]`) : [element];
  for (const piece of pieces) piece.classList.add("current");
  for (const mark of panel.querySelectorAll(".scrolls mark")) {
    mark.parentElement.scrollTop = mark.offsetTop - mark.parentElement.clientHeight / 3;
  }
  (panel.querySelector("textarea") ?? panel).focus({ preventScroll: true });
}

function askAbout(passage, part) {
  Object.assign(composer.elements.passage, { value: passage });
  Object.assign(composer.elements.part, { value: part });
  document.querySelector("#passage q").textContent = passage;
  document.getElementById("passage").hidden = !passage;
}

function nextMark() {
  const marks = [...document.querySelectorAll(MARKS)];
  const mark = marks[(marks.indexOf(current) + 1) % marks.length];
  mark?.scrollIntoView({ block: "center" });
  mark?.click();
}

function moveRow(button) {
  const row = button.closest("li");
  const form = button.closest("form");
  const moves = {
    up: () => row.previousElementSibling?.before(row),
    down: () => row.nextElementSibling?.after(row),
    out: () => row.remove(),
    add: () => form.querySelector(".plan").append(form.querySelector("template").content.cloneNode(true)),
  };
  moves[button.dataset.move]();
  (button.dataset.move === "add" ? form.querySelector(".plan li:last-child [name=title]") : button).focus();
}

// A browser may refuse the clipboard. The text areas are then opened, to do it by hand.
async function withClipboard(area, use) {
  try {
    await use();
  } catch {
    area.closest("details").open = true;
    area.focus();
    area.select();
    tell("Votre navigateur ne me prête pas le presse-papiers : utilisez Ctrl-C et Ctrl-V dans ce cadre.", true);
  }
}

const CLICKS = {
  "[data-close]": close,
  "[data-discard]": (button) => (forgetDrafts(button.form), dialog.close()),
  "[data-move]": moveRow,
  "[data-next-mark]": nextMark,
  "[data-forget-passage]": () => askAbout("", ""),
  "[data-ask-about]": (button) => {
    askAbout(button.dataset.askAbout, button.dataset.in);
    closePanel();
    composer.elements.message.focus();
  },
  "[data-dialog]": async (button) => {
    await load(dialog, button.dataset.dialog);
    const area = dialog.querySelector("[data-editor]");
    const editor = area && (await import("./editor.js"));
    dialog.showModal();
    editor?.openEditor(area, button.dataset.at);
  },
  "[data-copy]": (button) => {
    const area = document.getElementById(button.dataset.copy);
    return withClipboard(area, () => navigator.clipboard.writeText(area.value).then(() => tell("La demande est copiée.")));
  },
  "[data-paste]": (button) => {
    const area = document.getElementById(button.dataset.paste);
    return withClipboard(area, async () => {
      area.value = await navigator.clipboard.readText();
      area.form.requestSubmit();
    });
  },
  "[data-gap]": (gap) => openPanel(gap, `gap?${new URLSearchParams({ gap: gap.dataset.gap, line: gap.dataset.line })}`),
  "[data-key]": (sentence) => {
    if (!getSelection().isCollapsed) return;
    const { part } = sentence.closest("[data-part]").dataset;
    return openPanel(sentence, `source?${new URLSearchParams({ key: sentence.dataset.key, part })}`);
  },
};

document.addEventListener("click", async ({ target }) => {
  const selector = Object.keys(CLICKS).find((one) => target.closest(one));
  try {
    if (selector) await CLICKS[selector](target.closest(selector));
  } catch (error) {
    tell(error.message, true);
  }
});

const sendAnswer = (heading, text) => request("/do/reply", { method: "POST", body: JSON.stringify({ heading: [heading], text: [text] }) });

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return;
  const data = new FormData(form, event.submitter);
  const values = Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name)]));
  const body = (agreed) => JSON.stringify({ ...values, agreed: agreed ? ["1"] : [] });
  form.setAttribute("aria-busy", "true");
  try {
    if (form.closest("[data-takes-answers]")) await sendDrafts("interview ", sendAnswer);
    const response = await sendWithAgreement((agreed) => request(`/do/${form.dataset.do}`, { method: "POST", body: body(agreed) }));
    if (!response) return;
    forgetDrafts(form);
    close(form);
    if (form.dataset.do === "edit_part") closePanel(); // Its sentence may be gone.
    if (form === composer || form.dataset.do === "reply") form.reset();
    if (form === composer) askAbout("", "");
    tell(form.dataset.done ?? "");
    const { go } = await response.json();
    if (go && go !== location.pathname) location.assign(go);
  } catch (error) {
    tell(error.message, true);
  } finally {
    form.removeAttribute("aria-busy");
  }
});

document.addEventListener("change", ({ target }) => target.closest("[data-sends-on-change]")?.requestSubmit());

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Escape" && !dialog.open) close(panel);
  if (key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!target.matches("[data-enter-sends], [data-enter-clicks], [data-key], .plan input")) return;
  event.preventDefault();
  if (target.dataset.key) target.click();
  else if (!target.matches(".plan input")) target.form.requestSubmit(target.form.querySelector(`[value="${target.dataset.enterClicks}"]`));
});

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const part = selection.anchorNode?.parentElement?.closest(".sheet [data-part]");
  if (!part || selection.isCollapsed || selection.anchorNode.parentElement.closest("#proposal")) return;
  const copy = selection.getRangeAt(0).cloneContents();
  for (const chip of copy.querySelectorAll(".chip, button")) chip.remove();
  askAbout(copy.textContent.trim(), part.dataset.part);
});

// An address such as `/rapport#line-12`, `/rapport#part=Conclusion` or `/rapport#marks` is followed once the report is there.
let wanted = location.hash.slice(1);
document.addEventListener("rendered", ({ target }) => {
  if (wanted === "cover" && document.getElementById("cover")) {
    document.getElementById("cover").scrollIntoView();
    if (!document.querySelector("main .loading")) wanted = "";
  }
  const button = target.querySelector("[data-next-mark]");
  if (!button) return;
  const count = document.querySelectorAll(MARKS).length;
  Object.assign(button, { hidden: !count, textContent: `À vérifier : ${count} · Suivant` });
  const line = Number(wanted.match(/^line-(\d+)$/)?.[1]);
  if (wanted === "marks") nextMark();
  const part = new URLSearchParams(wanted).get("part");
  if (part) [...target.querySelectorAll("[data-part]")].find(({ dataset }) => dataset.part.endsWith(part))?.scrollIntoView();
  [...target.querySelectorAll("[data-part]")].findLast(({ dataset }) => dataset.line > 0 && dataset.line <= line)?.scrollIntoView();
  wanted = "";
});

// A question under the conversation takes its room, and must not hide its last lines.
new ResizeObserver(([{ target }]) => (target.scrollTop = target.scrollHeight)).observe(document.getElementById("log"));

restoreDrafts(document);
follow();
