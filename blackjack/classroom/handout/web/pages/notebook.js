// The bar above a notebook: says what is going on, saves every second, and works the buttons.

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const trouble = new Map(); // the id of each message, and its values
let lastDownload = 0;

let context, editing, running; // once the notebook is open
const title = () => site.notebooks.find((each) => each.path === context.path)?.title ?? fileName(context.path);

// The id of the words for what Python is doing, if anything.
function activity() {
  if (!running || running.isStarting) return "starting";
  if (running.box) return "asking";
  if (running.isCatchingUp) return "catchingUp";
  return running.runningCell && "running";
}

function showStatus() {
  const doing = activity();
  if (doing !== "starting") trouble.delete("noPython");
  let words = say(doing ?? (running.isBehind ? "behind" : "saved"));
  if (Date.now() - lastDownload < 10000) words = say("downloaded", { file: fileName(context.path) });
  for (const [id, values] of trouble) words = say(id, values);
  if (element("status").textContent !== words) element("status").textContent = words;
  element("bar").classList.toggle("site-trouble", trouble.size > 0);
  element("bar").classList.toggle("site-busy", Boolean(doing) && doing !== "asking");
  if (!running) return;
  if (document.title !== title()) document.title = title(); // Jupyter puts its own name back
  editing.showOutdated();
  element("run").disabled = running.isCatchingUp && !running.box;
  element("stop").disabled = running.isStarting || !running.runningCell;
  element("catch-up").disabled = running.isCatchingUp;
}

// JupyterLite would wait for ever, and say nothing, where a school's filter blocks Python's host.
function lookForPython() {
  const settings = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const kernel = settings.litePluginSettings["@jupyterlite/pyodide-kernel-extension:kernel"];
  const address = new URL(`${kernel.loadPyodideOptions.indexURL}pyodide.mjs`, app);
  const blocked = () => trouble.set("noPython", { host: address.host });
  fetch(address).then((answer) => answer.ok || blocked(), blocked);
}

class Saver {
  constructor(context) {
    this.context = context;
    this.savedCells = this.cells();
    this.queue = Promise.resolve();
    this.restUntil = 0;
  }

  cells() {
    return JSON.stringify(this.context.model.toJSON().cells);
  }

  // One thing at a time: a save must not overtake the file that replaces it.
  inTurn(action) {
    return (this.queue = this.queue.then(action).catch(console.error));
  }

  async save() {
    const { model } = this.context;
    if (!model.dirty || Date.now() < this.restUntil) return;
    const cells = this.cells();
    // A notebook that was only looked at is not stored, so the teacher's next version replaces it.
    if (cells === this.savedCells) return void (model.dirty = false);
    try {
      const other = await this.savedElsewhere();
      if (other && typedIn(other.content) !== typedIn(model.toJSON())) await keepCopy(other);
      // Jupyter would ask which of the two tabs' work to throw away.
      if (other) await store(other.path, other.content, this.context.contentsModel.last_modified);
      await this.context.save();
      this.savedCells = cells;
      trouble.delete("noStorage");
    } catch (error) {
      console.error(error);
      trouble.set("noStorage");
      this.restUntil = Date.now() + 120000; // Jupyter shows a dialog for each failure
    }
    model.dirty = this.cells() !== this.savedCells; // the student may have typed meanwhile
  }

  async savedElsewhere() {
    const saved = await stored(this.context.path);
    return saved?.last_modified !== this.context.contentsModel.last_modified ? saved : undefined;
  }

  // Shows what another tab has stored.
  async showOtherTabs() {
    await this.save();
    if (this.context.model.dirty || !(await this.savedElsewhere())) return;
    await this.context.revert();
    this.savedCells = this.cells();
  }
}

async function openedNotebook() {
  while (!window.jupyterapp?.shell.currentWidget?.context) await pause(50);
  const panel = window.jupyterapp.shell.currentWidget;
  // The bar takes their place.
  window.jupyterapp.shell.menu.hide();
  panel.toolbar.hide();
  await panel.context.ready;
  element("opening").remove();
  return panel;
}

if (!isSecureContext) trouble.set("needsHttps");
setInterval(showStatus, 250);
for (const id of ["editing", "changed", "outdated"]) {
  document.body.style.setProperty(`--site-${id}`, JSON.stringify(say(id)));
}
// Jupyter measures its room only when the window changes.
new ResizeObserver(() => {
  document.body.style.setProperty("--site-bar-height", `${element("bar").offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(element("bar"));

const panel = await openedNotebook();
context = panel.context;
editing = new Editing(panel.content);
running = new Running(panel);
const saver = new Saver(context);
lookForPython();
panel.content.node.ariaLabel = title(); // Jupyter never translates its own label
if (!context.model.getMetadata("blackjack")?.sheet) {
  element("download").textContent = say("downloadNotebook");
}
for (const button of element("bar").querySelectorAll("button")) button.disabled = false;

const tools = {
  run: () => running.run(),
  stop: () => running.stop(),
  "catch-up": () => running.catchUp(),
  add: () => editing.addCell(),
  undo: () => editing.undo(),
  redo: () => editing.redo(),
};
for (const [id, action] of Object.entries(tools)) {
  element(id).onmousedown = (event) => event.preventDefault(); // the cell keeps the focus
  element(id).onclick = () => {
    action();
    showStatus();
  };
}
addEventListener("keydown", ignoreLetters, true);

element("download").onclick = () => {
  download(context.path, context.model.toJSON());
  lastDownload = Date.now();
  showStatus();
};

element("home").onclick = async (event) => {
  event.preventDefault();
  await saver.inTurn(() => saver.save());
  location.href = element("home").href;
};

whenFileIsChosen((file) =>
  saver.inTurn(async () => {
    await saver.save();
    const path = await takeFile(file);
    if (!path) return;
    if (path === context.path) {
      saver.restUntil = Infinity; // or a cell that still prints would save over the file
      context.model.dirty = false;
    }
    // A new page has a new Python, which remembers no function of the replaced work.
    location.href = addressOf(path);
  }),
);

for (const event of ["visibilitychange", "focus"]) {
  addEventListener(event, () => saver.inTurn(() => saver.showOtherTabs()));
}

editing.rememberPlace(context.path).catch(console.warn); // with no storage, the first save says so

for (;;) {
  await pause(1000);
  await saver.inTurn(() => saver.save());
}
