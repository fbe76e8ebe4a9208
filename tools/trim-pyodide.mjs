// Writes Pyodide's runtime to a folder, without what only extension modules need. The site loads none.
//
// For their sake the WebAssembly exports 8,500 names, and its JavaScript holds all of Emscripten's libraries, such as
// OpenGL and SDL. Downloading and linking those is a sixth of the start. No compiled code is changed.
import { readFileSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";

const EXPORT_SECTION = 7;
const NOTICE = "// Changed by Inchmat's tools/trim-pyodide.mjs: what only extension modules need is left out.\n";
// PyScript reads the first from Emscripten's module, and the benchmark the second.
const ALSO_READ = ["PATH_FS", "HEAP8"];

const read = (name) => readFileSync(`node_modules/pyodide/${name}`);
const wordsOf = (text) => new Set(text.match(/[\w$]+/g));

// Returns the text with a replacement made, or stops the build if there is nothing to replace.
function replaced(text, pattern, replacement) {
  const result = text.replace(pattern, replacement);
  if (result === text) throw new Error(`Pyodide has changed: tools/trim-pyodide.mjs cannot find ${pattern}`);
  return result;
}

// Returns the body of Emscripten's one function, with only these imports and without the work of dynamic linking.
function unlinked(body, imports) {
  const isImported = (entry) => imports.has(entry.split(":")[0]);
  const edits = [
    [/var wasmImports=\{(.*?)\}/, (_, entries) => `var wasmImports={${entries.split(",").filter(isImported)}}`],
    // A function's signature is for taking its address. Setting one would keep the function from being dropped.
    [/(?<=[;}])([\w$]+)\.sig="\w*";/g, (all, name) => (imports.has(name) || imports.has(name.slice(1)) ? all : ";")],
    // An address that is asked for and not supplied, as OpenGL's are, becomes a null pointer.
    ["rtn.required=true", ""],
    // These give an address to each export, and find that of each function in the table.
    ["updateGOT(origExports);", ""],
    ["updateTableMap(0,wasmTable.length)", ""],
  ];
  return edits.reduce((text, [pattern, replacement]) => replaced(text, pattern, replacement), body);
}

// Returns the body without the code that neither it nor the loader can reach.
function shaken(body, loader) {
  const published = /Module\["([\w$]+)"\]=\1;/g;
  const assigned = /(?<=[;{])([\w$]+)=Module\["\1"\]=wasmExports\["[\w$]+"\](?:\.value>>>0)?(?=[;}])/g;
  const properties = (body.replace(published, "").replace(assigned, "") + loader).match(/(?<=\.|\[")[\w$]+/g);
  const isRead = new Set([...properties, ...ALSO_READ]);
  const shake = (text) =>
    transformSync(text, { format: "esm", treeShaking: true, minifyWhitespace: true, target: "es2022" }).code;
  const unpublished = replaced(body, published, (all, name) => (isRead.has(name) ? all : ";"));
  const used = wordsOf(shake(unpublished.replace(assigned, "")) + loader);
  return shake(replaced(unpublished, assigned, (all, name) => (used.has(name) ? all : "")));
}

function trimmedScript(script, loader, imports) {
  const [, opening, body, closing] = script.match(/^(async function \w+\(moduleArg=\{\}\)\{)(.*)(;return moduleRtn\}.*)$/s);
  // The body is shaken as a module, since esbuild drops only what is unused at the top level. An `eval` stops that.
  const alone = replaced(unlinked(body, imports), /\beval\(/g, "(0,eval)(");
  return NOTICE + opening + shaken(alone, loader) + closing;
}

// Returns an unsigned LEB128 number, and where it ends.
function readNumber(bytes, at) {
  let value = 0;
  for (let shift = 0; ; shift += 7) {
    value |= (bytes[at] & 127) << shift;
    if (bytes[at++] < 128) return [value, at];
  }
}

const written = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...written(number >> 7)]);

function withExports(wasm, isKept) {
  let start = 8;
  let [size, at] = readNumber(wasm, start + 1);
  while (wasm[start] !== EXPORT_SECTION) [size, at] = readNumber(wasm, (start = at + size) + 1);
  const end = at + size;
  const kept = [];
  for (at = readNumber(wasm, at)[1]; at < end; ) {
    // An entry is a name, a byte for its kind, and an index.
    const [length, name] = readNumber(wasm, at);
    const next = readNumber(wasm, name + length + 1)[1];
    if (isKept(wasm.toString("utf8", name, name + length))) kept.push(wasm.subarray(at, next));
    at = next;
  }
  const section = Buffer.concat([Buffer.from(written(kept.length)), ...kept]);
  const header = Buffer.from([EXPORT_SECTION, ...written(section.length)]);
  return Buffer.concat([wasm.subarray(0, start), header, section, wasm.subarray(end)]);
}

const [out] = process.argv.slice(2);
const wasm = read("pyodide.asm.wasm");
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm))
  .map(({ name }) => name)
  .filter((name) => !name.startsWith("emscripten_gl"));
const script = trimmedScript(String(read("pyodide.asm.mjs")), String(read("pyodide.mjs")), new Set(imports));
const named = wordsOf(script);
writeFileSync(`${out}/pyodide.asm.mjs`, script);
writeFileSync(`${out}/pyodide.asm.wasm`, withExports(wasm, (name) => named.has(name)));
