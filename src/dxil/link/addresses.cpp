#include "dxil/link/addresses.h"

#include <algorithm>

namespace dxilc::link {

using dxil::Opcode;

std::vector<ValueId> stepsOf(Editor& editor, ValueId pointer) {
  if (kindOf(pointer) == ValueKind::Instruction && editor[pointer].opcode == Opcode::GetElementPtr)
    return editor.operandsAt(indexOf(pointer));
  if (kindOf(pointer) != ValueKind::Constant)
    return {};
  const dxil::Constant& constant = editor.module.constant(pointer);
  if (constant.kind != dxil::ConstantKind::Expression || constant.opcode != Opcode::GetElementPtr)
    return {};
  return {constant.operands.begin(), constant.operands.end()};
}

Address addressOf(Editor& editor, ValueId pointer) {
  // Code that never runs may have a pointer that is made from itself.
  constexpr size_t longestChain = 256;
  const dxil::Module& module = editor.module;
  Address address{pointer};
  std::vector<std::vector<ValueId>> chain;
  while (chain.size() < longestChain && !chain.emplace_back(stepsOf(editor, address.root)).empty()) {
    address.isNonUniform |=
        kindOf(address.root) == ValueKind::Instruction &&
        editor.function().attachment(indexOf(address.root), dxil::AttachmentKind::NonUniform) != dxil::MetadataId::Null;
    address.root = chain.back().front();
  }
  std::ranges::reverse(chain);
  for (const std::vector<ValueId>& steps : chain) {
    TypeId type = steps.empty() ? TypeId::None : module[editor.typeOf(steps.front())].element;
    for (size_t position = 1; position < steps.size(); ++position) {
      const ValueId index = steps[position];
      const bool isSubscript = position == 1 || module[type].kind == dxil::TypeKind::Array;
      const u64 field = module.integerValue(index).value_or(0);
      type = position == 1 ? type : module.memberType(type, field);
      isSubscript ? address.subscripts.push_back({index, type, address.fields.size()})
                  : address.fields.push_back(field);
    }
  }
  return address;
}

u64 elementCountOf(const dxil::Module& module, TypeId type) {
  u64 count = 1;
  for (; module[type].kind == dxil::TypeKind::Array; type = module[type].element)
    count *= module[type].count;
  return count;
}

ValueId addScaled(Editor& editor, ValueId sum, ValueId index, u64 scale) {
  dxil::Module& module = editor.module;
  if (const std::optional<u64> known = module.integerValue(index)) {
    index = module.int32(static_cast<u32>(*known * scale));
  } else {
    if (const u32 bits = module[editor.typeOf(index)].bits; bits != 32)
      index = editor.cast(bits > 32 ? Opcode::Trunc : Opcode::SExt, index, TypeId::I32);
    if (scale != 1)
      index = editor.binary(Opcode::Mul, index, module.int32(static_cast<u32>(scale)));
  }
  const std::optional<u64> left = module.integerValue(sum), right = module.integerValue(index);
  if (left && right)
    return module.int32(static_cast<u32>(*left + *right));
  return left == 0U ? index : right == 0U ? sum : editor.binary(Opcode::Add, sum, index);
}

ValueId addPointer(Editor& editor, std::span<const ValueId> operands, bool isNonUniform) {
  if (std::ranges::none_of(operands, dxil::isLocal))
    return editor.module.constantGep(operands);
  // An index past the end of groupshared memory is not undefined behaviour.
  const bool isShared = editor.module[editor.typeOf(operands.front())].addressSpace == dxil::address_space::groupShared;
  const ValueId pointer = editor.gep(operands, isShared ? 0 : dxil::flag::inBounds);
  if (isNonUniform)
    editor.mark(pointer, dxil::AttachmentKind::NonUniform);
  return pointer;
}

} // namespace dxilc::link
