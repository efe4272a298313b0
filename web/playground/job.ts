import type { Diagnostic, Reflection } from "dxilc";

/** All that the user has entered. */
export interface Job {
  source: string;
  options: string;
  target: "dxil" | "spirv";
}

export interface Program {
  binary: Uint8Array<ArrayBuffer>;
  isSpirv: boolean;
  listing: string;
  /** For each line of the listing, the line of the source that gave it, from 1, or 0. */
  origins: number[];
  reflection?: Reflection;
}

export interface Outcome {
  diagnostics: Diagnostic[];
  /** Nothing if the compile failed. */
  program?: Program;
  milliseconds: number;
}

export const sourceName = "shader.hlsl";

/** At spaces, but for those in double quotes. */
export function splitOptions(line: string): string[] {
  return (line.match(/(?:[^\s"]|"[^"]*")+/g) ?? []).map((word) => word.replaceAll('"', ""));
}
