// Only colours come from here. What the code means is the compiler's to say.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { tags } from "@lezer/highlight";

const wordIn = (words: string): RegExp => new RegExp(`(?:${words.trim().replaceAll(/\s+/g, "|")})\\b`);

const hlslKeywords = wordIn(`
  break case cbuffer class column_major const continue default discard do else enum export false for groupshared if in
  indices inline inout namespace nointerpolation out packoffset payload precise primitives register return row_major
  static struct switch template this true typedef typename uniform using vertices while`);

const hlslTypes = wordIn(String.raw`
  (?:bool|double|float|half|int|uint|min16\w+?|(?:float|u?int)\d\d_t)(?:[1-4](?:x[1-4])?)? matrix vector void
  (?:RW)?Texture(?:\dD|Cube)\w* (?:RW|Append|Consume)?(?:Structured|ByteAddress|Constant)?Buffer Sampler\w*State
  RaytracingAccelerationStructure RayDesc RayQuery`);

const string = { regex: /"(?:[^\\"]|\\.)*"?/, token: "string" };
const number = { regex: /(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\w*/i, token: "number" };
const otherWord = { regex: /\w+/, token: null };

export const hlsl = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /\/\/.*/, token: "comment" },
      { regex: /\/\*/, token: "comment", next: "comment" },
      { regex: /#\s*\w+/, token: "keyword" },
      { regex: hlslKeywords, token: "keyword" },
      { regex: hlslTypes, token: "type" },
      { regex: /[{([]/, indent: true },
      { regex: /[})\]]/, dedent: true },
      string,
      number,
      otherWord,
    ],
    comment: [
      { regex: /.*?\*\//, token: "comment", next: "start" },
      { regex: /.*/, token: "comment" },
    ],
    languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ },
  }),
);

/** Both DXIL's and SPIR-V's. */
export const assembly = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /;.*/, token: "comment" },
      { regex: /@[\w.]+|Op[A-Z]\w*/, token: "keyword" },
      { regex: /%dx\.[\w.]+|(?:i\d+|half|float|double|void|label)\b/, token: "type" },
      { regex: /[%!#][\w.]+/, token: null },
      string,
      number,
      otherWord,
    ],
  }),
);

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: "var(--faint)" },
    { tag: tags.keyword, color: "var(--keyword)" },
    { tag: tags.typeName, color: "var(--accent)" },
    { tag: tags.number, color: "var(--number)" },
    { tag: tags.string, color: "var(--string)" },
  ]),
);
