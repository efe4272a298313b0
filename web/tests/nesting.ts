// Each way in which source can nest, as a compute shader of any depth.

function each(count: number, text: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => text(index)).join("");
}

function kernel(declarations: string, body: string): string {
  return `RWBuffer<int> b; ${declarations}\n[numthreads(1, 1, 1)] void main(uint t : SV_GroupIndex) { ${body} }`;
}

const around = (open: string, core: string, close: string) => (depth: number) =>
  open.repeat(depth) + core + close.repeat(depth);
const statement = (nested: (depth: number) => string) => (depth: number) => kernel("", nested(depth));
const value = (nested: (depth: number) => string) => statement((depth) => `b[t] = ${nested(depth)};`);

export const nestings: Record<string, (depth: number) => string> = {
  brackets: value(around("(", "t", ")")),
  operators: value(around("~", "t", "")),
  sums: value(around("t + (", "t", ")")),
  choices: value(around("b[t] ? 1 : ", "0", "")),
  conditions: value(around("b[t] && (", "t", ")")),
  builtIns: value(around("countbits(", "t", ")")),
  subscripts: value(around("b[", "t", "]")),
  swizzles: value(around("", "t", ".x")),
  constants: value(around("", "0", " + (t ? 1 : 2)")),
  lists: statement((depth) => `int a[1] = ${around("{", "t", "}")(depth)};`),
  blocks: statement(around("{", "b[t] = 1;", "}")),
  branches: statement(around("if (b[t]++) ", "b[t] = 1;", "")),
  loops: statement(around("while (b[t]++) ", "b[0] = 1;", "")),
  switches: statement(around("switch (b[t]++) { case 1: ", "b[t] = 1;", "}")),
  cases: statement((depth) => `switch (t) { ${each(depth, (i) => `case ${i}: b[t]++;`)} }`),
  returns: statement((depth) => each(depth, (i) => `if (b[${i}]) return; else `) + "b[t] = 1;"),
  calls: (depth) =>
    kernel(
      `int f0(int x) { return x; } ${each(depth, (i) => `int f${i + 1}(int x) { return f${i}(x); }`)}`,
      `b[t] = f${depth}(t);`,
    ),
  arguments: (depth) => kernel("int f(int x) { return x; }", `b[t] = ${around("f(", "t", ")")(depth)};`),
  casts: (depth) =>
    kernel(
      "int2 a0[2];",
      each(depth, (i) => `int2 a${i + 1}[2] = (int2[2])(float[4])a${i};`) + `b[t] = a${depth}[t].x;`,
    ),
  structs: (depth) =>
    kernel(
      around("struct S { ", "int x;", "} s;")(1) +
        each(depth, (i) => `struct S${i + 1} { S${i || ""} s; };`) +
        `S${depth} g;`,
      "b[t] = (int)g;",
    ),
  namespaces: (depth) => kernel(around("namespace n { ", "int x;", "}")(depth), ""),
  templates: (depth) =>
    kernel(
      `template <int K> int f(int x) { return f<K - 1>(x); } template <> int f<0>(int x) { return x; }`,
      `b[t] = f<${depth}>(t);`,
    ),
  templateArguments: (depth) =>
    kernel("template <typename T> struct A { T x; };", `${around("A<", "int", " >")(depth)} a;`),
  macros: (depth) => kernel("\n#define M(x) x", `b[t] = ${around("M(", "t", ")")(depth)};`),
  directives: (depth) => kernel(`\n#if ${around("(", "1", ")")(depth)}\n#endif`, ""),
};
