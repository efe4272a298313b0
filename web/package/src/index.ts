import start, { type Runtime } from "./dxilc.mjs";
import { Arguments, readWords } from "./memory.ts";
import { type Result, takeResult } from "./result.ts";

export type * from "./reflection.ts";
export type { Diagnostic, Result } from "./result.ts";
export type { Compiler };

/**
 * Gives the text of a header, or nothing if there is no such file. `path` is the name in the #include, joined to the
 * including file's folder or to a -I folder, such as "./lib/a.h". What it throws comes out of `compile`.
 */
export type Include = (path: string) => string | Uint8Array | undefined | null;

export interface CompileOptions {
  /** Names the source in diagnostics, and its folder is searched for headers. The default is "hlsl.hlsl". */
  name?: string;
  include?: Include;
}

export interface Library {
  /** Stands for it in diagnostics. */
  name: string;
  container: Uint8Array;
}

export interface LoadOptions {
  /** The address or the bytes of dxilc.wasm. The default is the file beside this script. */
  wasm?: string | URL | BufferSource;
}

/** A compile that is under way. An `include` may start another. */
interface Compile {
  include?: Include;
  scratch: Arguments;
  failure?: { thrown: unknown };
}

/** Every call is synchronous. A fault in a shader or in its options is a result that did not succeed. */
class Compiler {
  /** Such as "0.1.0". */
  readonly version: string;
  readonly #runtime: Runtime;
  /** A dxilc_compiler, which keeps checked headers between compiles. */
  readonly #cache: number;
  readonly #includeCallback: number;
  readonly #compiles: Compile[] = [];
  #crash?: Error;

  /** @internal */
  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.version = runtime.UTF8ToString(runtime._dxilc_version());
    this.#cache = runtime._dxilc_compiler_create();
    this.#includeCallback = runtime.addFunction(this.#readHeader.bind(this), "iiii");
  }

  /** `args` are the options of the dxilc program, such as ["-T", "cs_6_6"]. No file is read or written. */
  compile(source: string | Uint8Array, args: readonly string[], { name, include }: CompileOptions = {}): Result {
    const compile: Compile = { include, scratch: new Arguments(this.#runtime) };
    const context = this.#compiles.push(compile) - 1;
    try {
      const result = this.#call("compile", compile.scratch, (scratch) => {
        const input = [...scratch.buffer(source), name === undefined ? 0 : scratch.text(name), ...scratch.texts(args)];
        const includeFromDisk = 0;
        return [scratch.words([...input, this.#includeCallback, context, includeFromDisk, this.#cache])];
      });
      if (compile.failure) throw compile.failure.thrown;
      return result;
    } finally {
      this.#compiles.pop();
    }
  }

  /** Does what `dxilc -link` does. `args` are such as ["-T", "ps_6_0", "-E", "main"]. */
  link(libraries: readonly Library[], args: readonly string[]): Result {
    const decoded: number[] = [];
    try {
      return this.#call("link", new Arguments(this.#runtime), (scratch) => {
        for (const { name, container } of libraries)
          decoded.push(this.#enter("library_create", [scratch.text(name), ...scratch.buffer(container)]));
        return [scratch.words(decoded), decoded.length, ...scratch.texts(args)];
      });
    } finally {
      for (const library of decoded) this.#enter("library_free", [library]);
    }
  }

  /** Checks a container or bare bitcode from any compiler. The result's container is a signed copy of a valid one. */
  validate(data: Uint8Array): Result {
    return this.#inspect("validate", data);
  }

  /** Makes the `listing` of a container, bare bitcode or SPIR-V from any compiler. */
  disassemble(data: Uint8Array): Result {
    return this.#inspect("disassemble", data);
  }

  /** Makes the `reflection` of a container from any compiler, or of a `reflectionBlob`. */
  reflect(data: Uint8Array): Result {
    return this.#inspect("reflect", data);
  }

  #inspect(name: string, data: Uint8Array): Result {
    return this.#call(name, new Arguments(this.#runtime), (scratch) => scratch.buffer(data));
  }

  #call(name: string, scratch: Arguments, place: (scratch: Arguments) => number[]): Result {
    if (this.#crash) throw this.#crash;
    try {
      return takeResult(this.#runtime, scratch, this.#enter(name, place(scratch)));
    } finally {
      if (!this.#crash) scratch.free();
    }
  }

  /** If the engine stops the module midway, its memory cannot be trusted again. */
  #enter(name: string, values: number[]): number {
    if (this.#crash) throw this.#crash;
    try {
      return this.#runtime[`_dxilc_${name}`](...values);
    } catch (cause) {
      throw (this.#crash = new Error("dxilc was stopped, and must be loaded again", { cause }));
    }
  }

  #readHeader(context: number, path: number, contents: number): number {
    const compile = this.#compiles[context];
    try {
      const header = compile.failure ? null : compile.include?.(this.#runtime.UTF8ToString(path));
      if (header === undefined || header === null) return 0;
      const buffer = compile.scratch.buffer(header);
      readWords(this.#runtime, contents, 2).set(buffer);
      return 1;
    } catch (thrown) {
      compile.failure = { thrown };
      return 0;
    }
  }
}

/** Makes a compiler, with a memory of its own. Keep it: it gets faster, and checks shared headers only once. */
export async function load({ wasm = new URL("dxilc.wasm", import.meta.url) }: LoadOptions = {}): Promise<Compiler> {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return new Compiler(await start({ wasmBinary: wasm }));
  const files = String(wasm).startsWith("file:") ? globalThis.process?.getBuiltinModule("node:fs") : undefined;
  const settings = files ? { wasmBinary: files.readFileSync(new URL(wasm)) } : { locateFile: () => String(wasm) };
  return new Compiler(await start(settings));
}
