// Starts a second Python, off the page's thread, and hands it each batch of fights.
const ready = (async () => {
  const { loadPyodide } = await import("../RUNTIME/pyodide/pyodide.mjs");
  const [python, archive] = await Promise.all([loadPyodide(), fetch("app.zip").then((reply) => reply.arrayBuffer())]);
  python.FS.writeFile("app.zip", new Uint8Array(archive));
  return python.runPython(`
import gc, sys
sys.path.insert(0, "app.zip")
from engine.analysis.batches import answer
gc.freeze()
gc.set_threshold(50_000)
answer`);
})();

onmessage = async ({ data }) => {
  try {
    postMessage((await ready)(data));
  } catch (error) {
    console.error(error);
    postMessage("");
  }
};
