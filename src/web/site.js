// Puts the site together around the compiled game. `build` runs it.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import esbuild from "esbuild";
import subsetFont from "subset-font";

/** The most bytes that a visitor may have to download, gzipped. */
const SIZE_LIMIT = 1_500_000;
const FONTS = { regular: "DejaVuSans", bold: "DejaVuSans-Bold", fixed: "DejaVuSansMono" };
/** Each line starts with a range of characters that the page's fonts keep. The game warns of any other in a sign. */
const LETTERS = fs.readFileSync("../level/letters.txt", "utf8").trim().split("\n");

const site = path.resolve("../../target/web");
/** All but the page itself goes here, and then to a folder named for its content, so no cache can mix two builds. */
const staging = path.join(site, "staging");
const format = ["--locked", "--format-version", "1", "--filter-platform", "x86_64-unknown-linux-gnu"];
/** @type {{ target_directory: string, packages: { name: string, manifest_path: string }[] }} */
const cargo = JSON.parse(execFileSync("cargo", ["metadata", ...format], { encoding: "utf8", maxBuffer: 1 << 26 }));

/** The folder that holds the source of a crate. @param {string} name */
function crate(name) {
  const found = cargo.packages.find((candidate) => candidate.name === name);
  if (!found) {
    throw new Error(`the crate ${name} is not among the game's dependencies`);
  }
  return path.dirname(found.manifest_path);
}

/** @param {string} name @param {string | Uint8Array} content */
function put(name, content) {
  fs.writeFileSync(path.join(staging, name), content);
}

/** Only the letters that a level is likely to have, since the whole fonts would be half of the site. */
async function putFonts() {
  let letters = "";
  for (const line of LETTERS) {
    const [first, last] = line.split(/[- ]/, 2).map((hex) => Number.parseInt(hex, 16));
    for (let code = first; code <= last; code += 1) {
      letters += String.fromCodePoint(code);
    }
  }
  const options = /** @type {const} */ ({ targetFormat: "sfnt", noHinting: true });
  const folder = path.join(crate("dejavu"), "assets/dejavu-fonts-ttf-2.37");
  for (const [name, file] of Object.entries(FONTS)) {
    const whole = fs.readFileSync(path.join(folder, `ttf/${file}.ttf`));
    put(`${name}.ttf`, await subsetFont(whole, letters, options));
  }
  put("LICENSE-fonts.txt", fs.readFileSync(path.join(folder, "LICENSE")));
}

async function putScripts() {
  const loader = fs.readFileSync(path.join(crate("miniquad"), "js/gl.js"), "utf8");
  const loaded = fs.readdirSync(staging).filter((name) => /\.(wasm|ttf)$/.test(name));
  const bytes = loaded.reduce((sum, name) => sum + fs.statSync(path.join(staging, name)).size, 0);
  await esbuild.build({
    entryPoints: ["page/main.ts", "page/style.css"],
    outdir: staging,
    banner: { js: (await esbuild.transform(loader, { minify: true })).code },
    bundle: true,
    minify: true,
    target: "es2022",
    external: ["*.ttf"],
    define: { DOWNLOAD_BYTES: String(bytes) },
  });
}

function publish() {
  const files = fs.readdirSync(staging).map((name) => fs.readFileSync(path.join(staging, name)));
  const build = createHash("sha256").update(Buffer.concat(files)).digest("hex").slice(0, 12);
  const page = fs.readFileSync("page/index.html", "utf8").replaceAll("BUILD/", `${build}/`);
  fs.renameSync(staging, path.join(site, build));
  fs.writeFileSync(path.join(site, "index.html"), page);

  const total = [...files, page].reduce((sum, file) => sum + gzipSync(file).length, 0);
  console.log(`${site}: ${(total / 1e6).toFixed(2)} MB gzipped`);
  if (total > SIZE_LIMIT) {
    throw new Error(`the site is over its limit of ${SIZE_LIMIT / 1e6} MB`);
  }
}

fs.rmSync(site, { recursive: true, force: true });
fs.mkdirSync(staging, { recursive: true });
put("game.wasm", fs.readFileSync(path.join(cargo.target_directory, "wasm32-unknown-unknown/wasm/surefoot.wasm")));
put("icon.svg", fs.readFileSync("page/icon.svg"));
await putFonts();
await putScripts();
publish();

if (process.argv.includes("--serve")) {
  const server = await esbuild.context({});
  const { port } = await server.serve({ servedir: site, host: "127.0.0.1" });
  console.log(`Open http://127.0.0.1:${port}/ and press Ctrl+C here to stop.`);
}
