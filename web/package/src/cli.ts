#!/usr/bin/env node
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";
import start from "./command.mjs";

const program = await start({
  locateFile: () => fileURLToPath(new URL("dxilc.wasm", import.meta.url)),
  preRun: [(runtime) => Object.assign(runtime.ENV, process.env)],
});
// Emscripten takes each standard stream for a terminal.
program.FS.streams.forEach((stream, descriptor) => (stream.tty = isatty(descriptor)));
// The engine would otherwise go on optimising code that will not run again.
process.exit(program.callMain(process.argv.slice(2)));
