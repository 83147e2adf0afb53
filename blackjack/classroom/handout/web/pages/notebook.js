// The bar above a notebook: saves every second, downloads, and goes on from a file.

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const trouble = new Map(); // the id of each message, and its values
let lastDownload = 0;

function showStatus(context) {
  const running = ["idle", "busy"].includes(context?.sessionContext.kernelDisplayStatus);
  if (running) trouble.delete("noPython");
  let words = say(running ? "saved" : "starting");
  if (Date.now() - lastDownload < 10000) words = say("downloaded", { file: fileName(context.path) });
  for (const [id, values] of trouble) words = say(id, values);
  if (element("status").textContent !== words) element("status").textContent = words;
  element("bar").classList.toggle("site-trouble", trouble.size > 0);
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
  async catchUp() {
    await this.save();
    if (this.context.model.dirty || !(await this.savedElsewhere())) return;
    await this.context.revert();
    this.savedCells = this.cells();
  }
}

async function openedNotebook() {
  while (!window.jupyterapp?.shell.currentWidget?.context) await pause(50);
  const { context } = window.jupyterapp.shell.currentWidget;
  await context.ready;
  return context;
}

if (!isSecureContext) trouble.set("needsHttps");
showStatus();
// Jupyter measures its room only when the window changes.
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(element("bar"));

const context = await openedNotebook();
const saver = new Saver(context);
lookForPython();
if (!context.model.getMetadata("blackjack")?.sheet) {
  element("download").textContent = say("downloadNotebook");
}
element("download").disabled = element("resume").disabled = false;

element("download").onclick = () => {
  download(context.path, context.model.toJSON());
  lastDownload = Date.now();
  showStatus(context);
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

// The stop button cannot reach Python in a browser. A new Python is the only way out.
window.jupyterapp.commands.commandExecuted.connect(async (_, { id }) => {
  const busy = [...context.model.cells].some((cell) => cell.executionState === "running");
  if (id.includes(":interrupt") && busy && !element("dialog").open) {
    if (await ask(say("confirmRestart"), say("restart"))) context.sessionContext.restartKernel();
  }
});

for (const event of ["visibilitychange", "focus"]) {
  addEventListener(event, () => saver.inTurn(() => saver.catchUp()));
}

for (;;) {
  showStatus(context);
  await pause(1000);
  await saver.inTurn(() => saver.save());
}
