// Writes static/icon.svg to standard output as a PNG of the given size.
import sharp from "sharp";

// Home screens round the corners themselves, and would fill transparent ones with black.
const icon = sharp("static/icon.svg").resize(Number(process.argv[2])).flatten({ background: "#eadfc4" });
process.stdout.write(await icon.png({ palette: true }).toBuffer());
