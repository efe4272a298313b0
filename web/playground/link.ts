// A job as the fragment of an address, which a browser sends to no server.

import type { Job } from "./job.ts";

function transform(data: BlobPart, by: CompressionStream | DecompressionStream): Response {
  return new Response(new Blob([data]).stream().pipeThrough(by));
}

export async function fragmentOf(job: Job): Promise<string> {
  const packed = await transform(JSON.stringify(job), new CompressionStream("deflate")).bytes();
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return "#" + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Nothing if the fragment is damaged, as by being cut short. */
export async function jobOf(fragment: string): Promise<Job | undefined> {
  try {
    const text = atob(fragment.slice(1).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(text, (character) => character.charCodeAt(0));
    const { source, options, target } = await transform(packed, new DecompressionStream("deflate")).json();
    if (typeof source !== "string" || typeof options !== "string") return undefined;
    return { source, options, target: target === "spirv" ? target : "dxil" };
  } catch {
    return undefined;
  }
}
