// Bundles the scripts that load on first use, and collects the licences of all that the site carries.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = process.argv[2];
const entryPoints = ["static/lazy/*.js"];
await build({ entryPoints, outdir, bundle: true, minify: true, format: "esm", mainFields: ["module", "main"] });

const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const notices = [readFileSync("LICENSE", "utf8"), readFileSync("static/licences.txt", "utf8")];
for (const [folder, { dev, optional, version, license }] of Object.entries(packages)) {
  if (!folder || dev || optional) continue;
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|notice)/i.test(name));
  const texts = files.map((name) => readFileSync(`${folder}/${name}`, "utf8"));
  notices.push([`${folder.split("node_modules/").at(-1)} ${version} (${license})`, ...texts].join("\n\n"));
}
writeFileSync(`${outdir}/licences.txt`, notices.join(`\n\n${"=".repeat(80)}\n\n`));
