// Semantics, registers, packoffsets and constant buffers.

#include "base/text.h"
#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/dxc_habits.h"
#include "hlsl/sema/layout.h"

#include <charconv>

namespace dxilc::sema {
namespace {

Register resolveRegister(Context& cx, const syntax::Register& written) {
  if (written.offset)
    dxc::discardRegisterOffset(cx, *written.offset);
  return {written.letter, written.number, written.space, written.loc};
}

bool conflict(const syntax::Register& a, const syntax::Register& b) {
  const bool shareProfile = a.profile == b.profile || a.profile == Symbol::Empty || b.profile == Symbol::Empty;
  return shareProfile && a.letter == b.letter && a.number != b.number;
}

std::span<const Register> registersOf(Context& cx, const syntax::Annotations* annotations) {
  if (!annotations)
    return {};
  SmallVector<Register, 2> registers;
  for (const syntax::Register& written : annotations->registers) {
    cx.spend(registers.size(), written.loc);
    const auto conflicts = [&](const syntax::Register& earlier) { return conflict(earlier, written); };
    if (std::any_of(annotations->registers.data(), &written, conflicts))
      cx.error(written.loc, "this register conflicts with an earlier one");
    registers.push_back(resolveRegister(cx, written));
  }
  return cx.arena.copy(registers);
}

/// The letters of the registers that a type may have, or nothing if any will do.
std::string_view registerLetters(const Type* type) {
  static constexpr std::string_view letters[] = {"t", "u", "b", "s"};
  type = type->innermost();
  // Effects bound textures and samplers by each other's letters.
  if (type->isResource() && (classOf(type->object) == ObjectClass::Sampler || isCombinedTexture(type->object) ||
                             isReadOnlyTexture(type->object)))
    return classOf(type->object) == ObjectClass::Sampler ? "st" : "ts";
  return type->isResource() ? letters[static_cast<u32>(classOf(type->object))] : type->isNumeric() ? "cbi" : "";
}

Register chooseRegister(Context& cx, std::span<const Register> registers, std::string_view letters,
                        std::string_view what) {
  Register chosen;
  for (const Register& binding : registers) {
    if (!letters.empty() && binding.letter != 0 && letters.find(binding.letter) == std::string_view::npos)
      cx.error(binding.loc, "'{}' needs a '{}' register, not '{}'", what, letters.front(), binding.letter);
    else
      chosen = dxc::laterRegister(chosen, binding);
  }
  return chosen;
}

void checkPackOffsets(Context& cx, const BufferBlock& buffer) {
  SmallVector<std::pair<u32, u32>> packed;
  bool hasUnpacked = false;
  for (const Variable* member : buffer.members) {
    if (member->global->packOffset && !member->type->hasObjects())
      packed.emplace_back(*member->global->packOffset, member->index);
    hasUnpacked |= !member->global->packOffset && !member->type->hasObjects();
  }
  if (hasUnpacked && !packed.empty())
    cx.warning(Warning::Unnamed, buffer.loc, "'{}' mixes members with and without packoffset", buffer.name);

  std::sort(packed.begin(), packed.end());
  const Variable* furthest = nullptr;
  u64 end = 0;
  for (const auto& [offset, index] : packed) {
    const Variable* member = cx.program.globals[index];
    if (offset < end && !dxc::mayOverlap(*member, *furthest))
      cx.error((index > furthest->index ? member : furthest)->loc, "'{}' starts within '{}'", member->name,
               furthest->name);
    if (const u64 ownEnd = u64{offset} + dxc::packedExtentOf(cx, *member); ownEnd > end) {
      end = ownEnd;
      furthest = member;
    }
  }
}

} // namespace

std::string_view semanticOf(Context& cx, const syntax::Annotations* annotations, SourceLoc* loc) {
  if (!annotations || annotations->semantics.empty())
    return {};
  const syntax::Semantic& semantic = annotations->semantics.back();
  const std::string_view text = cx.text(semantic.name);
  constexpr std::string_view target = "SV_Target";
  if (text.size() > target.size() && equalsIgnoringCase(text.substr(0, target.size()), target)) {
    u32 index = 0;
    std::from_chars(text.data() + target.size(), text.data() + text.size(), index);
    if (index > 7)
      cx.error(semantic.loc, "'{}' is out of range: render targets are numbered from 0 to 7", text);
  }
  if (loc)
    *loc = semantic.loc;
  return text;
}

void rejectBindings(Context& cx, const syntax::Annotations* annotations, bool isField) {
  if (!annotations)
    return;
  if (!annotations->packOffsets.empty())
    cx.error(annotations->packOffsets.front().loc, "packoffset can be used only in a constant buffer");
  if (!annotations->payloadAccesses.empty() && !isField)
    cx.error(annotations->payloadAccesses.front().loc, "only a field can have payload qualifiers");
}

void bindGlobal(Context& cx, const syntax::VariableDecl& decl, const Variable& variable, Variable::Global& global) {
  if (!decl.annotations)
    return;
  global.registers = registersOf(cx, decl.annotations);
  global.binding = chooseRegister(cx, global.registers, registerLetters(variable.type), variable.name);
  if (global.binding.space && !variable.type->innermost()->is(TypeKind::Object))
    cx.error(global.binding.loc, "a global constant cannot have a register space");
  for (const syntax::PackOffset& offset : decl.annotations->packOffsets) {
    const Type* type = variable.type;
    const bool startsRow = offset.component == 0;
    if (!cx.at.buffer)
      cx.error(offset.loc, "packoffset can be used only in a constant buffer");
    else if (!startsRow && (type->isAggregate() || type->is(TypeKind::Matrix) ||
                            (type->is(TypeKind::Vector) && offset.component * 4 + byteSize(cx.program, type) > 16)))
      cx.error(offset.loc, "'{}' would cross a register's boundary from this offset", spell(type));
    global.packOffset = offset.row * 16 + offset.component * 4U;
  }
  if (!decl.annotations->payloadAccesses.empty())
    cx.error(decl.annotations->payloadAccesses.front().loc, "only a field can have payload qualifiers");
}

void declareBuffer(Context& cx, const syntax::BufferDecl& decl) {
  const Nested nested(cx, decl.loc);
  auto* buffer = cx.arena.make<BufferBlock>(cx.text(decl.name.symbol), decl.loc, decl.isTextureBuffer);
  buffer->binding =
      chooseRegister(cx, registersOf(cx, decl.annotations), decl.isTextureBuffer ? "t" : "b", buffer->name);
  if (decl.annotations && !decl.annotations->packOffsets.empty())
    cx.error(decl.annotations->packOffsets.front().loc, "packoffset can be used only in a constant buffer");
  if (cx.options.target.isVulkan())
    buffer->attributes = checkAttributes(cx, decl.attributes, AttributeSubject::Global);
  buffer->scope = cx.at.scope;
  buffer->index = static_cast<u32>(cx.program.buffers.size());
  buffer->globalsBefore = static_cast<u32>(cx.program.globals.size());
  cx.program.buffers.push_back(buffer);
  const Excursion excursion(cx);
  cx.at.buffer = buffer;
  for (const syntax::Decl* member : decl.members)
    checkDeclaration(cx, *member);
  dxc::declareMembersGlobally(cx, decl);
  SmallVector<const Variable*, 32> members;
  for (const Variable* variable : std::span(cx.program.globals).subspan(buffer->globalsBefore))
    if (variable->global->buffer == buffer)
      members.push_back(variable);
  buffer->members = cx.arena.copy(members);
  checkPackOffsets(cx, *buffer);
}

} // namespace dxilc::sema
