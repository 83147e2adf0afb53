// The student's work: where the browser keeps it, and how it leaves and comes back as a file.

const element = (id) => document.getElementById(`site-${id}`);
const site = JSON.parse(element("data").textContent);
const root = new URL(site.root, location.href);
const app = new URL("app/", root);

const say = (id, values = {}) => site.words[id].replace(/{(\w+)}/g, (_, name) => values[name]);
const fileName = (path) => path.split("/").pop();
const addressOf = (path) => `${app}notebooks/index.html?path=${encodeURIComponent(path)}`;
const textOf = (cell) => [cell?.source ?? ""].flat().join("");
const typedIn = (notebook) => JSON.stringify(notebook.cells.map(textOf));
const timeOf = (saved) =>
  new Date(saved.last_modified).toLocaleString(site.language, { dateStyle: "medium", timeStyle: "short" });

// JupyterLite's own store of files. The start page has no JupyterLite to ask.
async function inStore(mode, action) {
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open(`JupyterLite Storage - ${app.pathname}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  try {
    const transaction = database.transaction("files", mode);
    const request = action(transaction.objectStore("files"));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

const stored = (path) => inStore("readonly", (files) => files.get(path));
const forget = (path) => inStore("readwrite", (files) => files.delete(path));

function store(path, content, time = new Date().toISOString()) {
  const file = {
    path, content, name: fileName(path), created: time, last_modified: time,
    type: "notebook", format: "json", mimetype: "application/json", writable: true,
    size: JSON.stringify(content).length,
  };
  return inStore("readwrite", (files) => files.put(file, path));
}

async function keepCopy(saved) {
  const copy = (number) => saved.path.replace(/\.ipynb$/, `-copy${number}.ipynb`);
  let number = 1;
  while (await stored(copy(number))) number += 1;
  await store(copy(number), saved.content, saved.last_modified);
}

// Without `yes` it is a plain message.
function ask(question, yes) {
  const dialog = element("dialog");
  const [cancel, confirm] = dialog.querySelectorAll("button");
  dialog.querySelector("p").textContent = question;
  cancel.hidden = !yes;
  confirm.textContent = yes ?? say("ok");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

function download(path, notebook) {
  const link = document.createElement("a");
  // As JSON or text, some browsers would add .json or .txt to the name.
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/octet-stream" });
  link.href = URL.createObjectURL(file);
  link.download = fileName(path);
  link.click();
}

async function notebookIn(file) {
  try {
    const notebook = JSON.parse(await file.text());
    return notebook.metadata && notebook.cells.every((cell) => cell.cell_type) ? notebook : null;
  } catch {
    return null;
  }
}

// A sheet knows its number, whatever its file is called. A lesson is known by its title or name.
function placeOf(notebook, name) {
  const sheet = notebook.metadata.blackjack?.sheet;
  if (sheet) return site.notebooks.find((each) => each.sheet === sheet);
  const title = textOf(notebook.cells[0]).split("\n")[0].replace(/^[# ]+/, "");
  const named = (each) => !each.sheet && name.includes(fileName(each.path).replace(".ipynb", ""));
  return site.notebooks.find((each) => each.title === title) ?? site.notebooks.find(named);
}

// When in doubt, it has.
function hasWork(saved) {
  return fetch(`${app}files/${saved.path}`)
    .then((answer) => answer.json())
    .then((blank) => typedIn(blank) !== typedIn(saved.content))
    .catch(() => true);
}

// Stores the file and returns its path, or returns nothing if it was not taken.
async function takeFile(file) {
  const notebook = await notebookIn(file);
  if (!notebook) return void (await ask(say("notNotebook", { file: file.name })));
  const place = placeOf(notebook, file.name);
  if (!place) return void (await ask(say("notOfSite", { file: file.name })));
  try {
    const saved = await stored(place.path);
    if (saved && typedIn(saved.content) !== typedIn(notebook) && (await hasWork(saved))) {
      const question = say("replace", { title: place.title, time: timeOf(saved) });
      if (!(await ask(question, say("useFile")))) return;
      await keepCopy(await stored(place.path));
    }
    await store(place.path, notebook);
    return place.path;
  } catch (error) {
    console.error(error);
    await ask(say("notStored"));
  }
}

function whenFileIsChosen(action) {
  const chooser = element("file");
  element("resume").onclick = () => chooser.click();
  chooser.onchange = async () => {
    if (chooser.files.length) await action(chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again
  };
}

// A browser may show a page from its cache for hours after the teacher has published a new part.
async function reloadIfOutdated() {
  const answer = await fetch(`${root}published.txt`, { cache: "no-cache" });
  const stamp = await answer.text();
  const tried = `reloaded ${location.pathname}`;
  if (answer.ok && stamp !== site.stamp && sessionStorage.getItem(tried) !== stamp) {
    sessionStorage.setItem(tried, stamp);
    location.reload();
  }
}

reloadIfOutdated().catch(console.warn);
