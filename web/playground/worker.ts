// Compiles away from the page's thread, so that typing never waits.

import { type Compiler, load } from "dxilc";
import { type Job, type Outcome, sourceName, splitOptions } from "./job.ts";
import { originsOf } from "./origins.ts";

function argumentsOf({ options, target }: Job): string[] {
  return [...(target === "spirv" ? ["-spirv", "-fspv-target-env=vulkan1.3"] : []), ...splitOptions(options)];
}

function compile(compiler: Compiler, job: Job): Outcome {
  const args = argumentsOf(job);
  const isSpirv = args.includes("-spirv");
  const compileWith = (...more: string[]) => compiler.compile(job.source, [...args, ...more], { name: sourceName });

  const start = performance.now();
  const { succeeded, diagnostics, container, preprocessed } = compileWith();
  const milliseconds = performance.now() - start;
  if (!succeeded) return { diagnostics, milliseconds };

  const listing = container.length === 0 ? preprocessed : compiler.disassemble(container).listing;
  const debugListing = compileWith("-Zi", "-Fc", "-", ...(isSpirv ? [] : ["-Qembed_debug"])).listing;
  const origins = originsOf(listing, debugListing, isSpirv);
  const { reflection } = compiler.reflect(container);
  return { diagnostics, milliseconds, program: { binary: container, isSpirv, listing, origins, reflection } };
}

const compiler = load();

onmessage = async ({ data }: MessageEvent<Job>) => {
  try {
    postMessage(compile(await compiler, data));
  } catch (error) {
    reportError(error);
  }
};
