// Runs a Python script in the Pyodide that the site ships, so that its bytecode fits that Python.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, project, out] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/project", project);
python.mountNodeFS("/out", out);
python.runPython(readFileSync(script, "utf8"));
