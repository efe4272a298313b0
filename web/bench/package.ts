// package.ts JOBS: prints the CPU time that the package's API takes for each line of a --batch file, which must have
// its source last. Each round has a new compiler, so only the engine's machine code stays warm.

import { existsSync, readFileSync } from "node:fs";
import type { Compiler } from "dxilc";
import { splitOptions } from "../playground/job.ts";

const { load }: typeof import("dxilc") = await import(`${import.meta.dirname}/../../build-wasm/package/index.js`);
const jobs = readFileSync(process.argv[2], "utf8").trim().split("\n").map(splitOptions);
const include = (path: string) => (existsSync(path) ? readFileSync(path) : undefined);

function milliseconds(compiler: Compiler, job: string[]): number {
  const start = process.cpuUsage();
  const name = job[job.length - 1];
  const { succeeded, log } = compiler.compile(readFileSync(name), job.slice(0, -1), { name, include });
  if (!succeeded) throw new Error(log);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const compilers = [await load(), await load(), await load()];
compilers.forEach((compiler, round) => {
  const times = jobs.map((job) => milliseconds(compiler, job)).sort((a, b) => a - b);
  const figures = [times.reduce((a, b) => a + b) / times.length, times[times.length >> 1], times[times.length - 1]];
  const [mean, median, worst] = figures.map((figure) => figure.toFixed(2));
  console.log(`Round ${round + 1}: mean ${mean} ms, median ${median} ms, worst ${worst} ms`);
});
