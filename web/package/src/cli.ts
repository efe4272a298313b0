#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import start from "./command.mjs";

const program = await start({
  locateFile: () => fileURLToPath(new URL("dxilc.wasm", import.meta.url)),
  preRun: [(runtime) => Object.assign(runtime.ENV, process.env)],
});
// The engine would otherwise go on optimising code that will not run again.
process.exit(program.callMain(process.argv.slice(2)));
