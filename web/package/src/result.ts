import type { Runtime } from "./dxilc.mjs";
import { type Arguments, readWords } from "./memory.ts";
import type { Reflection } from "./reflection.ts";

export interface Diagnostic {
  /** A note adds to the warning or error before it. */
  severity: "note" | "warning" | "error";
  message: string;
  /** What follows -W for a warning, or the name of a rule of the validator, or "". */
  code: string;
  /** "", with line and column 0, if there is no place. Lines and columns count from 1, and columns count UTF-8 bytes. */
  file: string;
  line: number;
  column: number;
}

/** Plain data, which needs no freeing and can be posted from a worker. An output that was not made is empty. */
export interface Result {
  succeeded: boolean;
  diagnostics: Diagnostic[];
  /** The diagnostics as the dxilc program shows them. */
  log: string;
  /** The signed container, or with -spirv the module. */
  container: Uint8Array<ArrayBuffer>;
  /** From `disassemble`, or from a compile with -Fc. */
  listing: string;
  /** From a compile with -P. */
  preprocessed: string;
  /** What -Fre writes, even with -Qstrip_reflect. `reflect` reads it. */
  reflectionBlob: Uint8Array<ArrayBuffer>;
  /** From `reflect`, or from a compile with -Fre-json. */
  reflection?: Reflection;
  /** A container of the root signature alone. */
  rootSignature: Uint8Array<ArrayBuffer>;
  /** Four bytes of flags, and the 16-byte hash of the shader. */
  shaderHash: Uint8Array<ArrayBuffer>;
  /** What -H, -stats and -ftime-report ask for. */
  report: string;
  /** From a compile with -Zi or -Zs. */
  pdb: Uint8Array<ArrayBuffer>;
  /** The file name by which a debugger looks for the PDB. */
  debugName: string;
  /** The source's name, and then each header that a successful compile read. */
  dependencies: string[];
}

// These are in the order of the enums in dxilc.h.
const severities = ["note", "warning", "error"] as const;
const outputs = [
  "container",
  "diagnostics",
  "listing",
  "preprocessed",
  "reflection",
  "rootSignature",
  "shaderHash",
  "report",
  "reflectionJson",
  "pdb",
  "debugName",
] as const;

type Output = (typeof outputs)[number];

const decoder = new TextDecoder();

function readDiagnostic(runtime: Runtime, address: number): Diagnostic {
  const [severity, message, code, file, line, column] = readWords(runtime, address, 6);
  const text = runtime.UTF8ToString;
  return { severity: severities[severity], message: text(message), code: text(code), file: text(file), line, column };
}

/** Copies a dxilc_result, and frees it. */
export function takeResult(runtime: Runtime, scratch: Arguments, result: number): Result {
  if (result === 0) throw new RangeError("dxilc is out of memory");
  const buffer = scratch.words([0, 0]);
  const bytes = (output: Output): Uint8Array<ArrayBuffer> => {
    runtime._dxilc_result_output(buffer, result, outputs.indexOf(output));
    const [data, size] = readWords(runtime, buffer, 2);
    return runtime.HEAPU8.slice(data, data + size);
  };
  const text = (output: Output): string => decoder.decode(bytes(output));
  const addresses = (accessor: (result: number, index: number) => number): number[] => {
    const all: number[] = [];
    for (let address; (address = accessor(result, all.length)) !== 0;) all.push(address);
    return all;
  };

  const json = text("reflectionJson");
  const copy: Result = {
    succeeded: runtime._dxilc_result_succeeded(result) !== 0,
    diagnostics: addresses(runtime._dxilc_result_diagnostic).map((address) => readDiagnostic(runtime, address)),
    log: text("diagnostics"),
    container: bytes("container"),
    listing: text("listing"),
    preprocessed: text("preprocessed"),
    reflectionBlob: bytes("reflection"),
    reflection: json === "" ? undefined : (JSON.parse(json) as Reflection),
    rootSignature: bytes("rootSignature"),
    shaderHash: bytes("shaderHash"),
    report: text("report"),
    pdb: bytes("pdb"),
    debugName: text("debugName"),
    dependencies: addresses(runtime._dxilc_result_dependency).map((address) => runtime.UTF8ToString(address)),
  };
  runtime._dxilc_result_free(result);
  return copy;
}
