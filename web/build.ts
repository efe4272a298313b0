// Completes build-wasm/package, where CMake and tsc have put their files, and makes build-wasm/playground from it.

import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const linked = "../build-wasm/bin";
const npmPackage = "../build-wasm/package";
const playground = "../build-wasm/playground";

function copyInto(folder: string, files: string[]): void {
  for (const file of files) copyFileSync(file, `${folder}/${basename(file)}`);
}

await build({
  entryPoints: [`${linked}/dxilc.mjs`, `${linked}/command.mjs`],
  outdir: npmPackage,
  outExtension: { ".js": ".mjs" },
  minify: true,
});
copyInto(npmPackage, ["../LICENSE", "package/README.md", "package/src/dxilc.d.mts"]);
chmodSync(`${npmPackage}/cli.js`, 0o755);

const { load }: typeof import("dxilc") = await import(`${npmPackage}/index.js`);
const manifest = { ...JSON.parse(readFileSync("package/package.json", "utf8")), version: (await load()).version };
writeFileSync(`${npmPackage}/package.json`, JSON.stringify(manifest, null, 2) + "\n");

await build({
  entryPoints: ["main.ts", "worker.ts", "style.css", "index.html"].map((file) => `playground/${file}`),
  outdir: playground,
  alias: { dxilc: npmPackage },
  loader: { ".hlsl": "text", ".html": "copy" },
  bundle: true,
  format: "esm",
  minify: true,
});
copyInto(playground, [`${npmPackage}/dxilc.wasm`]);
