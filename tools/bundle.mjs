// Writes static/connection.js, with the packages that it imports, to standard output.
import { buildSync } from "esbuild";

const options = { entryPoints: ["static/connection.js"], bundle: true, minify: true, target: "es2022", write: false };
process.stdout.write(buildSync(options).outputFiles[0].contents);
