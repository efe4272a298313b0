import type { Runtime } from "./dxilc.mjs";

export const wordSize = 4;

const encoder = new TextEncoder();

/** Copies the arguments of one call into the module's memory, and frees them afterwards. */
export class Arguments {
  readonly #runtime: Runtime;
  readonly #blocks: number[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Gives the address and the size. A zero byte follows the data. */
  buffer(data: string | Uint8Array): [number, number] {
    if (typeof data !== "string" && !ArrayBuffer.isView(data)) throw new TypeError("expected a string or a Uint8Array");
    const bytes =
      typeof data === "string" ? encoder.encode(data) : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const address = this.#runtime._malloc(bytes.length + 1);
    if (address === 0) throw new RangeError("dxilc is out of memory");
    this.#blocks.push(address);
    this.#runtime.HEAPU8.set(bytes, address);
    this.#runtime.HEAPU8[address + bytes.length] = 0;
    return [address, bytes.length];
  }

  text(text: string): number {
    return this.buffer(text)[0];
  }

  /** An array, or a struct whose fields each take one word. */
  words(words: readonly number[]): number {
    return this.buffer(new Uint8Array(Uint32Array.from(words).buffer))[0];
  }

  /** Gives the address and the count. */
  texts(texts: readonly string[]): [number, number] {
    return [this.words(texts.map((text) => this.text(text))), texts.length];
  }

  free(): void {
    for (const block of this.#blocks) this.#runtime._free(block);
  }
}

export function readWords(runtime: Runtime, address: number, count: number): Uint32Array {
  return runtime.HEAPU32.subarray(address / wordSize, address / wordSize + count);
}
