// Files and folders that are dropped or picked.

import { request, sendWithAgreement, tell } from "./requests.js";

const MOST_FILES = 2000;
const MOST_BYTES = 100 * 2 ** 20;
const isNoise = (name) => name.startsWith(".") || name.startsWith("~$") || ["node_modules", "__pycache__"].includes(name);

async function* filesIn(entry) {
  if (isNoise(entry.name)) return;
  if (entry.isFile) {
    yield [entry.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))];
    return;
  }
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const child of batch) yield* filesIn(child);
  }
}

async function upload(zone, files) {
  if (files.length > MOST_FILES) return tell(`Plus de ${MOST_FILES} fichiers : ne déposez que vos notes et vos images.`, true);
  const refusals = [];
  for (const [index, [name, file]] of files.entries()) {
    tell(`Fichier ${index + 1} sur ${files.length} : ${name}`);
    const address = (agreed) => `/upload/${zone.dataset.upload}?${new URLSearchParams({ name, agreed: agreed ? "1" : "" })}`;
    try {
      if (file.size > MOST_BYTES) throw new Error(`${name} dépasse 100 Mo : découpez-le, ou laissez-le de côté.`);
      await sendWithAgreement((agreed) => request(address(agreed), { method: "POST", body: file }));
    } catch (error) {
      refusals.push(error.message);
    }
  }
  await request("/do/refresh", { method: "POST", body: "{}" }).catch((error) => refusals.push(error.message));
  tell(refusals.slice(0, 3).join(" ") || `Fichiers reçus : ${files.length}.`, refusals.length > 0);
}

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const files = [...target.files].map((file) => [file.webkitRelativePath || file.name, file]);
  upload(target.closest("[data-upload]"), files.filter(([name]) => !name.split("/").some(isNoise)));
  target.value = "";
});

document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());

document.addEventListener("drop", async (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault(); // The browser would leave the page to show the file.
  const zone = event.target.closest?.("[data-upload]") ?? document.querySelector("[data-upload]");
  if (!zone) return tell("Déposez vos notes dans l'onglet Départ.", true);
  const files = [];
  for (const [entry, file] of [...event.dataTransfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
    if (!entry) files.push([file.name, file]);
    for await (const found of entry ? filesIn(entry) : []) if (files.push(found) > MOST_FILES) break;
  }
  upload(zone, files);
});
