// Starts a notebook's Python, in its worker. JupyterLite takes this file for Pyodide's own.
// The build puts `site` before it: see starting.py.

const APP = new URL("../../", import.meta.url);
const SAVED = new URL("bytecode", APP); // only a name in the browser's store, one for each site
const ROOM_FOR_WORK = 100e6; // the student's notebooks are saved within the same quota
const store = () => caches.open("blackjack-bytecode");

// Where the browser has no store, or no room in it, Python compiles as on a first visit.
async function savedBytecode() {
  try {
    return new Uint8Array(await (await (await store()).match(SAVED)).arrayBuffer());
  } catch {
    return new Uint8Array();
  }
}

async function saveBytecode(bytecode) {
  const { quota, usage } = await navigator.storage.estimate();
  const bytes = quota - usage > ROOM_FOR_WORK && bytecode.to_save();
  if (!bytes) return;
  const response = new Response(bytes.toJs());
  bytes.destroy();
  await (await store()).put(SAVED, response);
}

async function start() {
  const saved = savedBytecode();
  const indexURL = new URL(site.runtime, APP).href;
  // A site with more parts may have more libraries at the same address.
  const lock = fetch(`${indexURL}pyodide-lock.json`, { cache: "no-cache" });
  const runtime = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await runtime.loadPyodide({
    indexURL,
    packageBaseUrl: indexURL,
    lockFileContents: lock.then((answer) => answer.json()),
    packages: [...site.packages, ...site.wheels.map((name) => new URL(name, import.meta.url).href)],
    async fsInit(files) {
      files.writeFile("/tmp/bytecode", await saved);
      files.mkdirTree(site.sitePackages);
      files.writeFile(`${site.sitePackages}/sitecustomize.py`, site.sitecustomize);
    },
  });
  pyodide.FS.unlink("/tmp/bytecode");
  const kit = pyodide.pyimport("blackjack.classroom.handout.web.in_browser");
  kit.start(site.language, pyodide.toPy(site.modules));
  const { bytecode } = pyodide.pyimport("sitecustomize");
  if (isSecureContext) setInterval(() => saveBytecode(bytecode).catch(console.warn), 3000);
  return pyodide;
}

const started = start();
export const loadPyodide = () => started;

// In a worker from early_start.js, the first message names JupyterLite's script for the worker.
// What JupyterLite sends while that script loads is held back for it.
if (self.name === "early") {
  const held = [];
  self.onmessage = async (message) => {
    if (held.push(message) > 1) return;
    await import(message.data);
    self.onmessage = null;
    for (const { data, ports } of held.slice(1)) {
      dispatchEvent(new MessageEvent("message", { data, ports: [...ports] }));
    }
  };
}
