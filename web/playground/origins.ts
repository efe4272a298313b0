// Debug information changes no instruction. So the page shows the plain listing, which is easier to read, and finds
// where each instruction came from by its position in the listing of a compile with -Zi.

interface Instruction {
  /** Its line in the listing, from 0. */
  row: number;
  /** Its line in the source, from 1, or 0. */
  origin: number;
}

function dxilInstructions(rows: string[]): Instruction[] {
  return rows.flatMap((text, row) =>
    /^ {2}\S/.test(text) && !text.includes("@llvm.dbg.")
      ? { row, origin: Number(/ ; line:(\d+)/.exec(text)?.[1] ?? 0) }
      : [],
  );
}

function spirvInstructions(rows: string[]): Instruction[] {
  const instructions: Instruction[] = [];
  let origin = 0;
  // The source's own text comes earlier, in OpSource, and could look like anything.
  const declarationsEnd = rows.findLastIndex((text) => /^ *%\S+ = OpTypeFunction /.test(text));
  let isInFunction = false;
  rows.forEach((text, row) => {
    const [, name, line] = /^ *(?:%\S+ = )?Op(\w+)(?: %\S+ (\d+))?/.exec(text) ?? [];
    isInFunction ||= row > declarationsEnd && name === "Function";
    if (!isInFunction || name === undefined) return;
    if (name === "Line") origin = Number(line);
    else if (name === "NoLine" || name === "Label" || name === "FunctionEnd") origin = 0;
    else instructions.push({ row, origin });
  });
  return instructions;
}

export function originsOf(listing: string, debugListing: string, isSpirv: boolean): number[] {
  const instructionsOf = isSpirv ? spirvInstructions : dxilInstructions;
  const rows = listing.split("\n");
  const [plain, described] = [instructionsOf(rows), instructionsOf(debugListing.split("\n"))];
  const origins = rows.map(() => 0);
  if (plain.length === described.length) plain.forEach(({ row }, index) => (origins[row] = described[index].origin));
  return origins;
}
