// The format of docs/reflection.md, which explains each key. Offsets and sizes are in bytes.

export interface Reflection {
  stage: string;
  shaderModel: string;
  features: string[];
  bindings: Binding[];
  entryPoints: EntryPoint[];
  functions?: ExportedFunction[];
  statistics?: Statistics;
}

export interface Binding {
  name: string;
  class: "cbuffer" | "sampler" | "srv" | "uav";
  kind: string;
  /** Null if a library leaves it unassigned. */
  space: number | null;
  register: number | null;
  /** Null for an unbounded array. */
  count: number | null;
  componentType?: string;
  components?: number;
  samples?: number;
  comparison?: boolean;
  counter?: boolean;
  globallyCoherent?: boolean;
  rasterizerOrdered?: boolean;
  stride?: number;
  element?: Type;
  size?: number;
  variables?: Variable[];
}

export interface Member {
  name: string;
  offset: number;
  type: Type;
}

export interface Variable extends Member {
  size: number;
  used: boolean;
}

export interface Type {
  name: string;
  class: "scalar" | "vector" | "rowMajorMatrix" | "columnMajorMatrix" | "struct" | "bitField";
  rows?: number;
  columns?: number;
  elements?: number;
  members?: Member[];
  bits?: number;
}

export interface EntryPoint {
  name: string;
  stage: string;
  inputs: SignatureElement[];
  outputs: SignatureElement[];
  patchConstants?: SignatureElement[];
  primitiveOutputs?: SignatureElement[];
  threads?: [number, number, number];
  waveSize?: { min: number; max: number | null; preferred: number | null };
  payloadSize?: number;
  attributeSize?: number;
  inputPrimitive?: string;
  instances?: number;
  outputTopology?: string;
  maxVertices?: number;
  maxPrimitives?: number;
  domain?: string;
  inputControlPoints?: number;
  outputControlPoints?: number;
  partitioning?: string;
  node?: GraphNode;
}

export interface GraphNode {
  name: string;
  index: number;
  launch: string;
  programEntry: boolean;
  dispatchGrid?: [number, number, number];
  maxDispatchGrid?: [number, number, number];
  inputs: { recordSize: number; maxRecords: number }[];
  outputs: { name: string; index: number; recordSize: number; maxRecords: number }[];
}

export interface SignatureElement {
  semantic: string;
  indices: number[];
  systemValue: boolean;
  componentType: string;
  interpolation: string;
  register: number | null;
  mask: number;
  usedMask: number;
  stream: number;
}

export interface ExportedFunction {
  name: string;
  symbol: string;
  stage: string;
  features: string[];
  /** Positions in the reflection's `bindings`. */
  bindings: number[];
}

export interface Statistics {
  instructions: number;
  memoryOperations: number;
  localBytes: number;
  peakLiveValues: number;
}
