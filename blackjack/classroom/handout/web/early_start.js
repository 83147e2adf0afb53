// JupyterLite would start Python only once the notebook shows. This starts it with the page, and
// gives JupyterLite that worker when it asks for its first. The build puts `kernelId` before it.

const APP = new URL("..", location);
const BrowsersWorker = Worker;
let early;
let wasAsked = false;

window.Worker = class extends BrowsersWorker {
  constructor(script, options) {
    const isFirstKernel = !wasAsked && /\/(comlink|coincident)\.worker\./.test(script);
    wasAsked ||= isFirstKernel;
    if (!isFirstKernel || !early) return super(script, options);
    early.postMessage(String(script));
    return early;
  }
};

// input() and files go through JupyterLite's service worker, which must be there before Python's.
const { serviceWorker } = navigator;
if (serviceWorker && !serviceWorker.controller) {
  serviceWorker.register(`${APP}service-worker.js?enableCache=false`);
  await new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
}

// This page may be an old one from the browser's cache, so the kit's address is asked for.
const settings = await (await fetch(`${APP}jupyter-lite.json`, { cache: "no-cache" })).json();
const { pyodideUrl } = settings["jupyter-config-data"].litePluginSettings[kernelId];
if (!wasAsked) {
  early = new BrowsersWorker(new URL(pyodideUrl, APP), { type: "module", name: "early" });
  early.onerror = () => (early = undefined);
}
