import type { Binding, Member, Reflection, Type } from "dxilc";
import { element } from "./dom.ts";
import type { Program } from "./job.ts";

type Row = (string | number)[];

function table(caption: string, headings: string[], rows: Row[]): HTMLElement {
  const rowOf = (tag: "th" | "td", cells: Row) => element("tr", ...cells.map((cell) => element(tag, String(cell))));
  const body = element("tbody", ...rows.map((row) => rowOf("td", row)));
  return element("table", element("caption", caption), element("thead", rowOf("th", headings)), body);
}

function nameOf({ name, elements }: Type): string {
  return elements ? `${name}[${elements}]` : name;
}

function bindingRow(binding: Binding): Row {
  const letter = { cbuffer: "b", sampler: "s", srv: "t", uav: "u" }[binding.class];
  const kind = (binding.class === "uav" ? "RW" : "") + binding.kind;
  const register = binding.register === null ? "unassigned" : `${letter}${binding.register}`;
  return [binding.name, kind, register, binding.space ?? "", binding.count ?? "unbounded"];
}

/** The members of a struct, or of the first in an array of them, with offsets from the start of the buffer. */
function memberRows({ name, offset, type }: Member, used: string): Row[] {
  const members = type.class === "struct" ? (type.members ?? []) : [];
  const prefix = type.elements ? `${name}[0].` : `${name}.`;
  return members.flatMap((member) => {
    const placed = { name: prefix + member.name, offset: offset + member.offset, type: member.type };
    return [[placed.name, nameOf(placed.type), placed.offset, "", used], ...memberRows(placed, used)];
  });
}

function layoutTable({ name, size, variables = [] }: Binding): HTMLElement {
  const rows = variables.flatMap((variable) => [
    [variable.name, nameOf(variable.type), variable.offset, variable.size, variable.used ? "yes" : "no"],
    ...memberRows(variable, ""),
  ]);
  return table(`${name}: ${size} bytes`, ["Variable", "Type", "Offset", "Size", "Used"], rows);
}

export function bindingTables(reflection?: Reflection): HTMLElement[] {
  if (!reflection)
    return [element("p", "These tables are for DXIL. SPIR-V's listing has its bindings, as decorations.")];
  const { bindings } = reflection;
  if (bindings.length === 0) return [element("p", "The shader uses no resource.")];
  return [
    table("Resources", ["Name", "Kind", "Register", "Space", "Count"], bindings.map(bindingRow)),
    ...bindings.filter((binding) => binding.variables).map(layoutTable),
  ];
}

export function statisticsTable({ binary, reflection }: Program): HTMLElement {
  const rows: Row[] = [["Size in bytes", binary.length]];
  if (reflection?.statistics) {
    const { instructions, memoryOperations, localBytes, peakLiveValues } = reflection.statistics;
    rows.push(
      ["Instructions", instructions],
      ["Memory operations", memoryOperations],
      ["Bytes of local memory", localBytes],
      ["Peak live values", peakLiveValues],
      ["Stage", reflection.stage],
      ["Shader model", reflection.shaderModel],
      ["Features needed", reflection.features.join(", ") || "none"],
    );
  }
  return table("Statistics", ["Measure", "Value"], rows);
}
