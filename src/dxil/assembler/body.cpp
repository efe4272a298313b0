#include "dxil/assembler/body.h"

#include <algorithm>

namespace dxilc::dxil::assembler {
namespace {

DebugLocation parseDebugLocation(Parser& parser) {
  const Token& start = parser.in.peek();
  const Metadata& node = parser.module[parseNode(parser)];
  if (node.debugKind != DebugKind::Location)
    parser.in.fail(start, "!dbg needs a DILocation");
  const auto field = [&](std::string_view name) { return static_cast<u32>(debugField(node, name)); };
  return {field("line"), field("column"), MetadataId{field("scope")}, MetadataId{field("inlinedAt")}};
}

/// What may follow any instruction.
struct Trailer {
  u8 alignmentCode = 0;
  DebugLocation location;
  std::vector<std::pair<AttachmentKind, MetadataId>> attachments;
};

Trailer parseTrailer(Parser& parser, bool mayBeAligned) {
  Tokens& in = parser.in;
  Trailer trailer;
  while (in.accept(",")) {
    if (mayBeAligned && in.accept("align")) {
      trailer.alignmentCode = alignmentCodeOf(parseAlignment(in));
      continue;
    }
    const AttachmentKind kind = parser.module.attachmentKind(in.textOf(in.take(TokenKind::Metadata, "an attachment")));
    if (kind == AttachmentKind::Debug)
      trailer.location = parseDebugLocation(parser);
    else
      trailer.attachments.emplace_back(kind, parseNode(parser));
  }
  return trailer;
}

/// Parses one line, and tells whether it ended its block.
bool parseStatement(Parser& parser, Function& function, Locals& locals) {
  Tokens& in = parser.in;
  const Token& start = in.peek();
  const Token name = in.at(TokenKind::Local) ? in.take() : Token{};
  if (name.kind != TokenKind::End)
    in.expect("=");
  const auto firstOperand = static_cast<u32>(function.operandPool.size());
  std::optional<Instruction> instruction = parseInstruction(parser, locals, function.operandPool);
  const Opcode opcode = instruction ? instruction->opcode : Opcode::Call;
  const Trailer trailer = parseTrailer(parser, opcode >= Opcode::Alloca && opcode <= Opcode::Store);
  if (!instruction) {
    function.operandPool.resize(firstOperand);
    return false;
  }

  const auto index = static_cast<u32>(function.instructions.size());
  instruction->firstOperand = firstOperand;
  instruction->operandCount = static_cast<u32>(function.operandPool.size()) - firstOperand;
  instruction->alignmentCode = trailer.alignmentCode;
  instruction->loc = locOf(start);
  function.instructions.push_back(*instruction);
  for (const auto& [kind, node] : trailer.attachments)
    function.attach(index, kind, node);
  if (trailer.location.scope != MetadataId::Null && parser.debugInfo == DebugInfo::Keep) {
    function.debugLocations.resize(index);
    function.debugLocations.push_back(trailer.location);
  }
  if (instruction->type != TypeId::Void)
    locals.define(name, makeValue(ValueKind::Instruction, index));
  else if (name.kind != TokenKind::End)
    in.fail(name, "this instruction has no result to name");
  return isTerminator(opcode);
}

} // namespace

void Locals::define(const Token& name, ValueId value) {
  if (name.kind == TokenKind::End) {
    values_.emplace(Name{{}, nextNumber_++}, value);
    return;
  }
  const auto [text, number] = parser_.in.nameOf(name);
  // Numbers may be skipped, so that a line can be deleted without renumbering the rest.
  if (text.empty() && number < nextNumber_)
    parser_.in.fail(name, "the next unnamed value must be numbered {} or higher", nextNumber_);
  parser_.define(values_, name, value);
  if (text.empty())
    nextNumber_ = number + 1;
  else
    function_.names.push_back({value, parser_.module.save(text)});
}

ValueId Locals::checked(const Token& name, ValueId value, TypeId type) const {
  parser_.requireType(name, parser_.module.typeOf(function_, value), type);
  return value;
}

ValueId Locals::parseValue(TypeId type) {
  Tokens& in = parser_.in;
  if (!in.at(TokenKind::Local) && type != TypeId::Label)
    return parseConstant(parser_, type);
  const Token& name = in.take(TokenKind::Local, "a block");
  if (const auto found = values_.find(in.nameOf(name)); found != values_.end())
    return checked(name, found->second, type);
  earlyUses_.push_back({name, type});
  return makeValue(ValueKind::None, static_cast<u32>(earlyUses_.size() - 1));
}

ValueId Locals::parseMetadataArgument() {
  if (atMetadata(parser_.in))
    return makeValue(ValueKind::Metadata, indexOf(parseMetadata(parser_)));
  const ValueId value = parseValue(parseValueType(parser_));
  if (kindOf(value) != ValueKind::None)
    return makeValue(ValueKind::Metadata, indexOf(parser_.module.valueNode(value)));
  valueNodes_.push_back(parser_.module.addMetadata({.kind = MetadataKind::Value, .value = value}));
  return makeValue(ValueKind::Metadata, indexOf(valueNodes_.back()));
}

void Locals::finish() {
  std::vector<ValueId> resolved;
  resolved.reserve(earlyUses_.size());
  for (const auto& [name, type] : earlyUses_)
    resolved.push_back(checked(name, parser_.lookUp(values_, name), type));
  for (ValueId& operand : function_.operandPool)
    if (kindOf(operand) == ValueKind::None)
      operand = resolved[indexOf(operand)];
  Module& module = parser_.module;
  for (const MetadataId node : valueNodes_)
    module.replaceMetadata(node, {.kind = MetadataKind::Value, .value = resolved[indexOf(module[node].value)]});
  std::ranges::sort(function_.names, {}, &ValueName::value);
}

void parseBody(Parser& parser, Function& function, std::span<const Token> parameterNames) {
  Tokens& in = parser.in;
  Locals locals(parser, function);
  for (u32 index = 0; index < parameterNames.size(); ++index)
    locals.define(parameterNames[index], makeValue(ValueKind::Argument, index));
  in.expect("{");
  do {
    const auto begin = static_cast<u32>(function.instructions.size());
    locals.define(in.at(TokenKind::Label) ? in.take() : Token{},
                  makeValue(ValueKind::Block, static_cast<u32>(function.blocks.size())));
    while (!parseStatement(parser, function, locals))
      ;
    function.blocks.push_back({begin, static_cast<u32>(function.instructions.size())});
  } while (!in.accept("}"));
  locals.finish();
}

} // namespace dxilc::dxil::assembler
