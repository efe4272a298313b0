import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, lineNumbers } from "@codemirror/view";
import { basicSetup, minimalSetup } from "codemirror";
import type { Diagnostic } from "dxilc";
import { type Program, sourceName } from "./job.ts";
import { assembly, colours, hlsl } from "./languages.ts";

const markLines = StateEffect.define<number[]>();

const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const lines = effects.findLast((effect) => effect.is(markLines))?.value as number[] | undefined;
    const mark = (line: number) => Decoration.line({ class: "linked" }).range(newDoc.line(line).from);
    return lines ? Decoration.set(lines.map(mark)) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function cursorLine({ state }: EditorView): number {
  return state.doc.lineAt(state.selection.main.head).number;
}

function offsetOf(text: Text, { file, line, column }: Diagnostic): number | undefined {
  if (file !== sourceName || line < 1 || line > text.lines) return undefined;
  const bytesBefore = new TextEncoder().encode(text.line(line).text).subarray(0, Math.max(column - 1, 0));
  return text.line(line).from + new TextDecoder().decode(bytesBefore).length;
}

/** Replaces only what differs, so that the view keeps its place. */
function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) ++head;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) ++tail;
  view.dispatch({ changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) } });
}

/** The source and the listing. The cursor in either marks the lines of both that belong together. */
export class Editors {
  readonly #source: EditorView;
  readonly #listing: EditorView;
  #origins: number[] = [];

  constructor(sourceParent: Element, listingParent: Element, onEdit: () => void) {
    const create = (parent: Element, label: string, ...own: Extension[]): EditorView => {
      const listener = EditorView.updateListener.of(({ view, docChanged, selectionSet }) => {
        if (docChanged && view === this.#source) onEdit();
        else if (selectionSet) this.#link(view, true);
      });
      const attributes = EditorView.contentAttributes.of({ "aria-label": label });
      return new EditorView({ parent, extensions: [own, colours, markedLines, attributes, listener] });
    };
    this.#source = create(sourceParent, "HLSL source", basicSetup, hlsl);
    this.#listing = create(
      listingParent,
      "Listing",
      minimalSetup,
      lineNumbers(),
      assembly,
      EditorState.readOnly.of(true),
    );
  }

  get source(): string {
    return this.#source.state.doc.toString();
  }

  set source(text: string) {
    this.forgetProgram();
    this.#source.dispatch({
      changes: { from: 0, to: this.#source.state.doc.length, insert: text },
      scrollIntoView: true,
    });
  }

  /** The next one is then shown from the start of its code. */
  forgetProgram(): void {
    this.#origins = [];
  }

  showProgram({ listing, origins }: Program): void {
    const isNew = this.#origins.length === 0;
    this.#origins = origins;
    replaceText(this.#listing, listing);
    this.#link(this.#source, false);
    if (isNew) this.#scrollToCode();
  }

  /** Past the comments and declarations that a listing starts with. */
  #scrollToCode(): void {
    const firstInstruction = this.#origins.findIndex((origin) => origin !== 0);
    const position = this.#listing.state.doc.line(Math.max(firstInstruction, 1)).from;
    this.#listing.dispatch({ effects: EditorView.scrollIntoView(position, { y: "start" }) });
  }

  showDiagnostics(diagnostics: Diagnostic[]): void {
    const { state } = this.#source;
    const marks = diagnostics.flatMap((diagnostic) => {
      const from = offsetOf(state.doc, diagnostic);
      if (from === undefined) return [];
      const severity = diagnostic.severity === "note" ? ("info" as const) : diagnostic.severity;
      return { from, to: state.wordAt(from)?.to ?? from, severity, message: diagnostic.message };
    });
    this.#source.dispatch(setDiagnostics(state, marks));
  }

  goTo(diagnostic: Diagnostic): void {
    const anchor = offsetOf(this.#source.state.doc, diagnostic);
    if (anchor === undefined) return;
    this.#source.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#source.focus();
  }

  #link(leader: EditorView, scrolls: boolean): void {
    const line = leader === this.#source ? cursorLine(leader) : this.#origins[cursorLine(leader) - 1];
    const isValid = line >= 1 && line <= this.#source.state.doc.lines;
    const rows = this.#origins.flatMap((origin, row) => (isValid && origin === line ? row + 1 : []));
    const mark = (view: EditorView, lines: number[]): void => {
      const follows = scrolls && view !== leader && lines.length > 0;
      const scrolling = follows ? [EditorView.scrollIntoView(view.state.doc.line(lines[0]).from, { yMargin: 80 })] : [];
      view.dispatch({ effects: [markLines.of(lines), ...scrolling] });
    };
    mark(this.#source, rows.length > 0 ? [line] : []);
    mark(this.#listing, rows);
  }
}
