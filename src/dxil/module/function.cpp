#include "dxil/module/function.h"

#include <algorithm>

namespace dxilc::dxil {

std::string_view nameOf(Opcode opcode) {
  // clang-format off
  static constexpr std::string_view names[] = {
      "ret", "br", "switch", "unreachable",
      "add", "fadd", "sub", "fsub", "mul", "fmul", "udiv", "sdiv", "fdiv", "urem", "srem", "frem",
      "shl", "lshr", "ashr", "and", "or", "xor",
      "trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext",
      "ptrtoint", "inttoptr", "bitcast", "addrspacecast",
      "alloca", "load", "store", "getelementptr", "fence", "cmpxchg", "atomicrmw",
      "icmp", "fcmp", "phi", "call", "select", "va_arg",
      "extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue"};
  // clang-format on
  static_assert(std::size(names) == static_cast<size_t>(Opcode::InsertValue) + 1);
  return names[static_cast<u8>(opcode)];
}

std::span<const Attachment> Function::attachmentsOf(u32 instruction) const {
  if (!instructions[instruction].hasAttachments)
    return {};
  const auto [first, last] = std::equal_range(
      attachments.begin(), attachments.end(), Attachment{.instruction = instruction},
      [](const Attachment& left, const Attachment& right) { return left.instruction < right.instruction; });
  return {first, last};
}

MetadataId Function::attachment(u32 instruction, AttachmentKind kind) const {
  for (const Attachment& attached : attachmentsOf(instruction))
    if (attached.kind == kind)
      return attached.node;
  return MetadataId::Null;
}

void Function::attach(u32 instruction, AttachmentKind kind, MetadataId node) {
  instructions[instruction].hasAttachments = true;
  const auto after = std::partition_point(attachments.begin(), attachments.end(), [&](const Attachment& other) {
    return other.instruction != instruction ? other.instruction < instruction : other.kind <= kind;
  });
  attachments.insert(after, {instruction, kind, node});
}

std::string_view Function::nameOf(ValueId local) const {
  const auto found =
      std::partition_point(names.begin(), names.end(), [&](const ValueName& other) { return other.value < local; });
  return found != names.end() && found->value == local ? found->name : std::string_view();
}

} // namespace dxilc::dxil
