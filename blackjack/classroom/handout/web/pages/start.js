// The start page: shows which notebooks have work in this browser.

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function warn(id) {
  Object.assign(element("warning"), { hidden: false, textContent: say(id) });
}

function addButton(row, id, onclick, className = "site-button") {
  add(row, "button", { textContent: say(id), className, onclick });
}

function addDownload(row, saved) {
  add(row, "small", { textContent: say("savedAt", { time: timeOf(saved) }) });
  const id = saved.content.metadata?.blackjack?.sheet ? "downloadSheet" : "downloadNotebook";
  const newest = async () => download(saved.path, (await stored(saved.path)).content);
  addButton(row, id, newest, "site-button site-main");
}

async function startAgain({ path, title }) {
  if (!(await ask(say("confirmAgain", { title }), say("startAgain")))) return;
  await keepCopy(await stored(path));
  await forget(path);
  refresh();
}

async function remove(path) {
  if (!(await ask(say("confirmRemove", { file: fileName(path) }), say("remove")))) return;
  await forget(path);
  refresh();
}

function show(files) {
  const others = element("others").querySelector("ul");
  others.replaceChildren();
  document.querySelectorAll("li small, li button").forEach((each) => each.remove());
  for (const saved of files.filter((file) => file.content?.cells)) {
    const place = site.notebooks.find((each) => each.path === saved.path);
    if (place) {
      const row = document.querySelector(`li[data-path="${CSS.escape(place.path)}"]`);
      addDownload(row, saved);
      addButton(row, "startAgain", () => startAgain(place));
    } else {
      const row = add(others, "li");
      add(row, "a", { href: addressOf(saved.path), textContent: saved.name });
      addDownload(row, saved);
      addButton(row, "remove", () => remove(saved.path));
    }
  }
  element("others").hidden = !others.children.length;
}

function refresh() {
  inStore("readonly", (files) => files.getAll()).then(show, () => warn("noStorage"));
}

whenFileIsChosen(async (file) => {
  const path = await takeFile(file);
  if (path) location.href = addressOf(path);
});
// The Back button and another tab bring the student here without loading the page anew.
addEventListener("pageshow", refresh);
document.addEventListener("visibilitychange", refresh);
if (!isSecureContext || location.protocol === "file:") warn("needsHttps");
