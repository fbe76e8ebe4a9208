// Turns a JSON list of Markdown texts on standard input into a JSON list of HTML.
import { readFileSync } from "node:fs";
import { marked } from "marked";

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((text) => marked.parse(text))));
