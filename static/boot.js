// Starts Python, showing progress, and says so if it cannot. All else is in ui/.
(() => {
  const here = document.currentScript;
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const starting = () => !root.hasAttribute("data-ready");
  const STALLED_MS = 45000;
  let loaded = 0;
  let watchdog;
  let downloads = 0;
  let isCompiling = false;
  let hasBeenHere = false;

  root.dataset.app = new URL(".", here.src).href;
  root.dataset.runtime = new URL(here.dataset.runtime + "/", location.href).href;
  try {
    root.dataset.theme = localStorage.getItem("inchmat:theme") || "";
    hasBeenHere = Boolean(localStorage.getItem("inchmat:last"));
  } catch (error) {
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
    // Once all has arrived, a slow device may take as long as it needs to compile Python and run it.
    const hasArrived = () => root.hasAttribute("data-started") || (isCompiling && !downloads);
    watchdog = setTimeout(() => hasArrived() || fail("the download has stalled."), STALLED_MS);
    loaded += bytes;
    byId("loading-bar").value = 0.03 + 0.87 * Math.min(1, loaded / here.dataset.bytes);
  }

  const broken = () => fail("part of it did not download properly. Check the connection.");
  const tooOld = () =>
    fail("this browser is too old, or has WebAssembly turned off. It needs Chrome or Edge 112, Firefox 121 or Safari 16.4.");

  // Browsers refuse these files under any other type, and tell the page only that they failed.
  const TYPES = { ".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm" };
  function checkType(response) {
    const ending = Object.keys(TYPES).find((each) => new URL(response.url).pathname.endsWith(each));
    const type = response.headers.get("content-type") || "no type";
    if (ending && response.ok && !type.includes(TYPES[ending].split("/")[1])) {
      fail(`its host serves ${ending} files as ${type}. Set the host to serve them as ${TYPES[ending]}.`);
    }
  }

  async function crashed(event) {
    if (!starting()) return;
    try {
      for (const file of ["pyscript/core.js", "pyodide/pyodide.mjs"]) {
        checkType(await plainFetch(root.dataset.runtime + file, { method: "HEAD" }));
      }
    } catch (error) {
      broken();
    }
    const { name, message } = event.error || event.reason || {};
    const lacksFeature = name === "ReferenceError" || /not a (function|constructor)/.test(message);
    (lacksFeature ? tooOld : broken)();
  }

  // Pyodide reports neither progress nor a failed download, so watch what it fetches.
  const plainFetch = window.fetch;
  const early = new Map();
  async function watched(...request) {
    downloads++;
    const response = await plainFetch(...request).catch((error) => {
      broken();
      throw error;
    });
    if (!starting()) return response;
    if (response.url) checkType(response);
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
    downloads--;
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

  addEventListener("error", crashed);
  addEventListener("unhandledrejection", crashed);
  addEventListener("inchmat:failed", () => fail("something went wrong while opening the page."));
  // The script is done once ui.main is on its way; if it never got there, its archive was damaged.
  addEventListener("py:all-done", (event) => root.hasAttribute("data-started") || crashed(event));

  function isNewEnough() {
    const needed = "WebAssembly FinalizationRegistry WeakRef BigInt64Array structuredClone HTMLDialogElement ResizeObserver";
    if (!needed.split(" ").every((name) => window[name])) return false;
    return WebAssembly.instantiateStreaming && WebAssembly.Tag && Object.hasOwn && CSS.supports("selector(:has(*))");
  }

  // Only that is known to need nothing of rest.zip. Whoever has a fight stored has the archive cached too.
  function opensOnFirstSample() {
    return !location.hash && (location.search === "?sample=mage-wars" || !(location.search || hasBeenHere));
  }

  function start() {
    if (location.protocol === "file:") {
      fail("a browser does not run it from a file. Serve its folder, as the command “inchmat” does, or put it on a web host.");
      return;
    }
    if (!isNewEnough()) {
      tooOld();
      return;
    }
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...parts) => {
      isCompiling = true;
      return instantiate(...parts).catch((error) => {
        fail("its runtime is damaged, or this browser is too old for it.");
        throw error;
      });
    };
    // Inchmat never blocks on a promise, and Chromium's tabs can crash on Pyodide's switched stacks.
    delete WebAssembly.Suspending;
    delete WebAssembly.Suspender;
    progressed(0);
    // These would each be asked for only after the one before. Preload links make WebKit download twice.
    const { runtime, app } = root.dataset;
    const needed = [runtime + "pyodide/pyodide.asm.wasm", runtime + "pyodide/python_stdlib.zip", app + "app.zip"];
    if (!opensOnFirstSample()) {
      root.dataset.needs = "all";
      needed.push(app + "rest.zip");
    }
    for (const address of needed) early.set(address, watched(address));
    for (const file of ["pyscript/core.js", "idiomorph.min.js"]) {
      const script = document.createElement("script");
      if (file.startsWith("pyscript")) script.type = "module";
      script.src = root.dataset.runtime + file;
      script.onerror = crashed;
      document.head.append(script);
    }
  }

  // The mat is painted first. A tab in the background gets no frames, so it does not wait for one.
  if (document.hidden) start();
  else requestAnimationFrame(() => setTimeout(start));
})();
