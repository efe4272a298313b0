import type { Diagnostic } from "dxilc";
import { CompileQueue } from "./compile-queue.ts";
import { byId, element, makeTabsWork } from "./dom.ts";
import { Editors } from "./editors.ts";
import { examples } from "./examples.ts";
import type { Job, Outcome, Program } from "./job.ts";
import { fragmentOf, jobOf } from "./link.ts";
import { bindingTables, statisticsTable } from "./tables.ts";

const example = byId("example", HTMLSelectElement);
const options = byId("options", HTMLInputElement);
const target = byId("target", HTMLSelectElement);
const download = byId("download", HTMLButtonElement);
const status = byId("status", HTMLElement);

const queue = new CompileQueue(showOutcome);
const editors = new Editors(byId("source", HTMLElement), byId("code", HTMLElement), compile);

function currentJob(): Job {
  return { source: editors.source, options: options.value, target: target.value as Job["target"] };
}

function compile(): void {
  queue.submit(currentJob());
}

function messageItem(diagnostic: Diagnostic): HTMLElement {
  const { line, column, severity, message } = diagnostic;
  const button = element("button", `${line ? `${line}:${column}: ` : ""}${severity}: ${message}`);
  button.className = severity;
  button.onclick = () => editors.goTo(diagnostic);
  return element("li", button);
}

function save({ binary, isSpirv }: Program): void {
  const link = element("a");
  link.href = URL.createObjectURL(new Blob([binary]));
  link.download = isSpirv ? "shader.spv" : "shader.dxil";
  link.click();
  URL.revokeObjectURL(link.href);
}

/** After a failure the last program stays, dimmed, so that the page does not flicker as the user types. */
function showOutcome({ diagnostics, program, milliseconds }: Outcome): void {
  editors.showDiagnostics(diagnostics);
  byId("messages", HTMLElement).replaceChildren(...diagnostics.map(messageItem));
  byId("output", HTMLElement).classList.toggle("stale", !program);
  download.disabled = !program?.binary.length;
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  status.textContent = program
    ? `Compiled in ${milliseconds.toFixed(1)} ms`
    : `${errors} error${errors === 1 ? "" : "s"}`;
  if (!program) return;
  editors.showProgram(program);
  byId("bindings", HTMLElement).replaceChildren(...bindingTables(program.reflection));
  byId("statistics", HTMLElement).replaceChildren(statisticsTable(program));
  download.onclick = () => save(program);
}

function open(job: Pick<Job, "source" | "options">): void {
  options.value = job.options;
  editors.source = job.source;
}

async function openAddress(): Promise<void> {
  const job = location.hash === "" ? { ...examples[0], target: "dxil" } : await jobOf(location.hash);
  example.selectedIndex = location.hash === "" ? 0 : -1;
  target.value = job?.target ?? "dxil";
  open(job ?? { source: "#error This link is damaged. Was it cut short?\n", options: "-T lib_6_6" });
}

async function share(): Promise<void> {
  history.replaceState(null, "", await fragmentOf(currentJob()));
  try {
    await navigator.clipboard.writeText(location.href);
    status.textContent = "The link is copied";
  } catch {
    status.textContent = "The link is in the address bar";
  }
}

makeTabsWork([...document.querySelectorAll<HTMLElement>("[role=tab]")]);
example.append(...examples.map(({ title }) => new Option(title)));
example.onchange = () => open(examples[example.selectedIndex]);
options.oninput = compile;
target.onchange = () => {
  editors.forgetProgram();
  compile();
};
byId("share", HTMLButtonElement).onclick = share;
onhashchange = openAddress;
await openAddress();
