// Tests the package as users get it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { nestings } from "./nesting.ts";

const folder = mkdtempSync(join(tmpdir(), "dxilc-"));
after(() => rmSync(folder, { recursive: true }));
const npm = (...args: string[]): string =>
  execFileSync("npm", [...args, "--silent"], { cwd: folder, encoding: "utf8" });
const [packed] = JSON.parse(npm("pack", "--json", join(import.meta.dirname, "../../build-wasm/package")));
npm("install", "--prefix", ".", "--offline", "--no-audit", `./${packed.filename}`);
writeFileSync(join(folder, "user.mjs"), 'export * from "dxilc";');

const { load }: typeof import("dxilc") = await import(pathToFileURL(join(folder, "user.mjs")).href);
const compiler = await load();

const pixelShader = "cbuffer C { float3 tint; }; float3 main() : SV_Target { return tint; }";
const withHeader = '#include "lib/a.h"\nfloat main() : SV_Target { return value; }';
const ps = ["-T", "ps_6_0"];

function run(args: string[], input = "") {
  return spawnSync(join(folder, "node_modules/.bin/dxilc"), args, { cwd: folder, input, encoding: "utf8" });
}

test("the download is under 1.5 MB", () => {
  assert.ok(packed.size < 1_500_000, `it has ${packed.size} bytes`);
});

test("its types serve a user of TypeScript", () => {
  const use = 'import { load } from "dxilc"; (await load()).compile("", []).reflection?.bindings[0].name satisfies';
  writeFileSync(join(folder, "right.mts"), `${use} string | undefined;`);
  writeFileSync(join(folder, "wrong.mts"), `${use} number | undefined;`);
  const options = ["--strict", "--noEmit", "--module", "nodenext", "right.mts", "wrong.mts"];
  const { stdout } = spawnSync(join(import.meta.dirname, "../node_modules/.bin/tsc"), options, { cwd: folder });
  assert.deepEqual(String(stdout).match(/^\S+?(?=\()/gm), ["wrong.mts"]);
});

test("a compile gives each output", () => {
  const source = `[RootSignature("CBV(b0)")] float3 main() : SV_Target { return tint; }`;
  const result = compiler.compile(`cbuffer C { float3 tint; }; ${source}`, [...ps, "-Zi", "-Fc", "-", "-stats"]);
  assert.equal(result.log, "");
  assert.match(result.listing, /define void @main/);
  assert.match(result.report, /^hlsl.hlsl: main: \d+ instructions/);
  assert.equal(result.debugName, `${Buffer.from(result.shaderHash.slice(4)).toString("hex")}.pdb`);
  assert.match(Buffer.from(result.pdb).toString(), /^Microsoft C\/C\+\+ MSF/);
  assert.match(Buffer.from(result.rootSignature).toString(), /^DXBC.*RTS0/s);
  assert.equal(compiler.reflect(result.reflectionBlob).reflection?.bindings[0].variables?.[0].name, "tint");
  assert.deepEqual(compiler.validate(result.container).container, result.container);
  assert.match(compiler.compile("#define A 7\nA", ["-P"]).preprocessed, /^7$/m);
  assert.match(
    compiler.disassemble(compiler.compile(pixelShader, [...ps, "-spirv"]).container).listing,
    /OpEntryPoint/,
  );
});

test("a fault is a result, with its place", () => {
  const { succeeded, diagnostics } = compiler.compile("/* é */ float main() : SV_Target { return x; }", ps, {
    name: "é.hlsl",
  });
  assert.equal(succeeded, false);
  assert.deepEqual(diagnostics, [
    { severity: "error", message: "'x' is not declared", code: "", file: "é.hlsl", line: 1, column: 44 },
  ]);
  assert.match(compiler.compile("", ["-nonsense"]).log, /unknown option '-nonsense'/);
  assert.equal(compiler.validate(Uint8Array.of(1, 2, 3)).succeeded, false);
});

test("bytes may be UTF-16", () => {
  const bytes = Buffer.from("\uFEFF" + pixelShader, "utf16le");
  assert.deepEqual(compiler.compile(bytes, ps).container, compiler.compile(pixelShader, ps).container);
});

test("headers come from a callback, which may compile or throw", () => {
  const include = (path: string): string | undefined => {
    assert.ok(compiler.compile(pixelShader, ps).succeeded);
    return path === "./lib/a.h" ? `${" ".repeat(40 << 20)}static float value = 2;` : undefined;
  };
  assert.deepEqual(compiler.compile(withHeader, ps, { include }).dependencies, ["hlsl.hlsl", "lib/a.h"]);
  assert.match(compiler.compile(withHeader, ps).log, /lib\/a.h/);
  assert.throws(() => compiler.compile(withHeader, ps, { include: () => assert.fail("no disk") }), /no disk/);
  assert.throws(() => compiler.compile(withHeader, ps, { include: (async () => "") as never }), TypeError);
  assert.ok(compiler.compile(pixelShader, ps).succeeded);
});

test("libraries link", () => {
  const library = (name: string, source: string) => ({
    name,
    container: compiler.compile(source, ["-T", "lib_6_3"]).container,
  });
  const caller = library("caller", 'float f(); [shader("pixel")] float main() : SV_Target { return f(); }');
  const linked = compiler.link([caller, library("callee", "export float f() { return 0.25; }")], ps);
  assert.match(compiler.disassemble(linked.container).listing, /storeOutput.*2\.500000e-01/);
  assert.match(compiler.link([caller], ps).log, /caller/);
});

test("it loads from bytes", async () => {
  const other = await load({ wasm: readFileSync(join(folder, "node_modules/dxilc/dxilc.wasm")) });
  assert.equal(other.version, packed.version);
});

test("deep nesting is a located error, and not a trap", () => {
  for (const [name, source] of Object.entries(nestings))
    for (const depth of [60, 120, 250, 500, 1000, 5000]) {
      const [fault] = compiler.compile(source(depth), ["-T", "cs_6_0", "-no-warnings"]).diagnostics;
      assert.ok(
        !fault || (depth > 60 && fault.line > 0 && /deep/.test(fault.message)),
        `${name} ${depth}: ${fault?.message}`,
      );
    }
});

test("the command reads and writes real files", () => {
  mkdirSync(join(folder, "Lib"));
  mkdirSync(join(folder, "out"));
  writeFileSync(join(folder, "Lib/A.h"), "static float value = 2;");
  writeFileSync(join(folder, "a.hlsl"), withHeader);
  const expected = compiler.compile(withHeader, ps, { include: () => "static float value = 2;" }).container;
  for (let round = 0; round < 2; ++round)
    assert.equal(run([...ps, "a.hlsl", "-Fo", "out/a.dxil", "-Fc", "out/a.txt", "-no-warnings"]).stderr, "");
  assert.deepEqual(readdirSync(join(folder, "out")), ["a.dxil", "a.txt"]);
  assert.ok(readFileSync(join(folder, "out/a.dxil")).equals(expected));
  assert.match(run([...ps, "-"], pixelShader).stdout, /define void @main/);
});

test("the command fails with a message", () => {
  const { status, stderr } = run([...ps, "-", "-Fo", "missing/a.dxil"], pixelShader);
  assert.deepEqual([status, stderr], [1, "dxilc: error: cannot write 'missing/a.dxil': No such file or directory\n"]);
});

test("the command shows no progress where there is no terminal", () => {
  writeFileSync(join(folder, "b.hlsl"), pixelShader);
  writeFileSync(join(folder, "jobs.txt"), "b.hlsl -D A={1,2} -Fo b{A}.dxil");
  const { status, stderr } = run([...ps, "--batch", "jobs.txt"]);
  assert.deepEqual([status, stderr], [0, ""]);
  assert.ok(readFileSync(join(folder, "b2.dxil")).equals(compiler.compile(pixelShader, ps).container));
});
