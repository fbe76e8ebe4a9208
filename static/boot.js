// Starts Python, showing progress, and says so if it cannot. All else is in ui/.
(() => {
  const here = document.currentScript;
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const starting = () => !root.hasAttribute("data-ready");
  const STALLED_MS = 45000;
  let loaded = 0;
  let watchdog;

  root.dataset.app = new URL(".", here.src).href;
  root.dataset.runtime = new URL(here.dataset.runtime + "/", location.href).href;
  try {
    root.dataset.theme = localStorage.getItem("inchmat:theme") || "";
  } catch {
    // Storage is blocked: the system's theme will do.
  }

  function fail(cause) {
    if (!starting() || !byId("retry").hidden) return;
    const text = byId("loading-text");
    text.setAttribute("role", "alert");
    text.textContent = "Inchmat could not start: " + cause + " Your saved fights are untouched.";
    byId("loading-bar").hidden = true;
    byId("retry").hidden = false;
    byId("retry").onclick = () => location.reload();
  }

  function progressed(bytes) {
    clearTimeout(watchdog);
    if (!starting()) return;
    watchdog = setTimeout(() => fail("the download has stalled."), STALLED_MS);
    loaded += bytes;
    byId("loading-bar").value = 0.03 + 0.87 * Math.min(1, loaded / here.dataset.bytes);
  }

  const broken = () => fail("part of it did not download properly. Check the connection.");

  // Pyodide reports neither progress nor a failed download, so watch what it fetches.
  const plainFetch = window.fetch;
  const early = new Map();
  async function watched(...request) {
    const response = await plainFetch(...request).catch((error) => {
      broken();
      throw error;
    });
    if (!starting()) return response;
    if (!response.ok) broken();
    else count(response.clone().body.getReader()).catch(broken);
    return response;
  }
  window.fetch = (...request) => {
    const address = new URL(request[0], location.href).href;
    const begun = early.get(address);
    early.delete(address);
    return begun || watched(...request);
  };

  async function count(reader) {
    for (let part; !(part = await reader.read()).done; ) progressed(part.value.length);
  }

  // PyScript keeps databases of its own, which Inchmat never uses, and will not start where storage is
  // blocked. It gets empty stand-ins, so the page starts anyway and leaves nothing unprefixed behind.
  const answered = (result) => {
    const request = {};
    queueMicrotask(() => request.onsuccess({ target: { result } }));
    return request;
  };
  const emptyStore = new Proxy({}, { get: () => () => answered([]) });
  const openDatabase = IDBFactory.prototype.open;
  IDBFactory.prototype.open = function (name, ...rest) {
    if (!name.startsWith("IDBMap/")) return openDatabase.call(this, name, ...rest);
    return answered({ transaction: () => ({ objectStore: () => emptyStore }), close() {} });
  };

  addEventListener("error", broken);
  addEventListener("unhandledrejection", broken);
  addEventListener("inchmat:failed", () => fail("something went wrong while opening the page."));
  // The script is done once ui.main is on its way; if it never got there, its archive was damaged.
  addEventListener("py:all-done", () => root.hasAttribute("data-started") || broken());

  function start() {
    if (!window.WebAssembly || !WebAssembly.instantiateStreaming || !window.HTMLDialogElement) {
      fail("this browser is too old, or has WebAssembly turned off.");
      return;
    }
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...parts) =>
      instantiate(...parts).catch((error) => {
        fail("its runtime is damaged, or this browser is too old for it.");
        throw error;
      });
    // Inchmat never blocks on a promise, and Chromium's tabs can crash on Pyodide's switched stacks.
    delete WebAssembly.Suspending;
    delete WebAssembly.Suspender;
    progressed(0);
    // These would each be asked for only after the one before. Preload links make WebKit download twice.
    const { runtime, app } = root.dataset;
    for (const address of [runtime + "pyodide/pyodide.asm.wasm", runtime + "pyodide/python_stdlib.zip", app + "app.zip"]) {
      early.set(address, watched(address));
    }
    for (const file of ["pyscript/core.js", "idiomorph.min.js"]) {
      const script = document.createElement("script");
      if (file.startsWith("pyscript")) script.type = "module";
      script.src = root.dataset.runtime + file;
      script.onerror = broken;
      document.head.append(script);
    }
  }

  // The mat is painted first. A tab in the background gets no frames, so it does not wait for one.
  if (document.hidden) start();
  else requestAnimationFrame(() => setTimeout(start));
})();
