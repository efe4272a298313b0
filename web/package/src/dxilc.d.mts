// The script that Emscripten writes for the C API, as far as the package uses it.

type Pointer = number;

export interface Runtime {
  /** These change whenever the memory grows. */
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  UTF8ToString(text: Pointer): string;
  addFunction(callback: (...values: number[]) => number, signature: string): Pointer;
  _malloc(size: number): Pointer;
  _free(memory: Pointer): void;
  /** A struct that a function returns goes to an address, which is its first argument. */
  [name: `_dxilc_${string}`]: (...values: number[]) => number;
}

export default function start(settings: { wasmBinary?: BufferSource; locateFile?: () => string }): Promise<Runtime>;
