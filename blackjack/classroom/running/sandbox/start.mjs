// Deno starts this in the prepared folder. It holds no boundary: Deno's permissions do.
//
//   start.mjs SLOWNESS save   loads Python and the kit, and writes their memory to the output
//   start.mjs SLOWNESS        goes on from that memory, and marks one sheet
import process from "node:process";
import { loadPyodide } from "./pyodide.mjs";

const here = import.meta.dirname;
const [slowness, saving] = Deno.args;

// Pyodide's clocks all read this one. On processor time, load changes no verdict; and as it is
// slowed down, an answer gets as far within a check's limit as it does in plain marking.
const realNow = performance.now.bind(performance);
let [nextReading, reading] = [0, 0];
performance.now = () => {
  if (realNow() > nextReading) {
    const { user, system } = process.cpuUsage();
    [nextReading, reading] = [realNow() + 1, (user + system) / 1000 / slowness];
  }
  return reading;
};

const pyodide = await loadPyodide({
  indexURL: here,
  env: { PYTHONHASHSEED: "0" },
  ...(saving ? { _makeSnapshot: true } : { _loadSnapshot: Deno.readFileSync(`${here}/memory`) }),
});
pyodide.setStdin({ read: (buffer) => Deno.stdin.readSync(buffer) ?? 0 });
pyodide.setStdout({ write: (buffer) => Deno.stdout.writeSync(buffer) });
const files = pyodide.FS; // in memory

function copyIn(from, to) {
  files.mkdirTree(to);
  for (const { name, isDirectory } of Deno.readDirSync(from)) {
    if (isDirectory) copyIn(`${from}/${name}`, `${to}/${name}`);
    else files.writeFile(`${to}/${name}`, Deno.readFileSync(`${from}/${name}`), { canOwn: true });
  }
}

// Python calls these two.
globalThis.install = (folder, to) => copyIn(`${here}/${folder}`, to);
globalThis.limitWriting = (most) => {
  const write = files.write;
  files.write = (stream, buffer, offset, length, ...rest) => {
    const growth = Math.max(0, stream.position + length - stream.node.usedBytes);
    if (files.isFile(stream.node.mode) && (most -= growth) < 0) {
      throw new files.ErrnoError(pyodide.ERRNO_CODES.EFBIG);
    }
    return write(stream, buffer, offset, length, ...rest);
  };
};

copyIn(`${here}/kit`, pyodide.runPython("import site; site.getsitepackages()[0]"));
pyodide.runPython("import sys; sys.path[:] = filter(None, sys.path)"); // as with python -P
const inside = "from blackjack.classroom.running.sandbox import inside";
if (saving) {
  // Pyodide's prefix gives paths like "//lib", and the guard would know no library by them.
  pyodide.runPython("import sysconfig; sysconfig.get_config_vars().update(base='', platbase='')");
  pyodide.runPython(`${inside}; inside.load_kit()`);
  await ReadableStream.from([pyodide.makeMemorySnapshot()]).pipeTo(Deno.stdout.writable);
} else {
  await pyodide.runPythonAsync(`${inside}; inside.main()`); // so that a sheet may `await`
}
