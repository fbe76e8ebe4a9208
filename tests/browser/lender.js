// Makes this tab the home of the Pythons that lending.js borrows. `program` is lent.py.
(program) => {
  const pythons = [];
  delete WebAssembly.Suspending;
  delete WebAssembly.Suspender;

  async function started({ runtime, app }) {
    const { loadPyodide } = await import(runtime + "pyodide/pyodide.mjs");
    const python = await loadPyodide();
    for (const name of ["app.zip", "rest.zip"]) {
      python.FS.writeFile(name, new Uint8Array(await (await fetch(app + name)).arrayBuffer()));
    }
    python.runPython(program);
    return python.globals.get("start_in");
  }

  window.lend = async (borrower) => {
    const page = borrower.document;
    // A document that has been left has no window.
    let python = pythons.find((each) => !each.page.defaultView);
    if (!python) pythons.push((python = { start: started(page.documentElement.dataset) }));
    python.page = page;
    const start = await python.start;
    if (page.defaultView) start(borrower);
  };
}
