#include "dxil/emit/passed_handles.h"

#include "dxil/container/function_flags.h"

namespace dxilc::emit {
namespace {

using dxil::ValueId;
using ir::Op;

bool hasPassedHandles(const ir::Module& module) {
  return module.target.stage == Stage::Library && std::ranges::any_of(module.resources, &ir::Resource::isPassed);
}

bool isToken(const ir::Module& module, const ir::Body& body, const ir::Inst& inst) {
  const ir::RecordType* part = inst.op == Op::Load ? module[inst.object()].record : nullptr;
  if (!part || module[inst.object()].storage == ir::Storage::NodeRecord)
    return false;
  for (const ir::Value step : body.operandsOf(inst))
    if (part->kind != ir::RecordType::Leaf)
      part = part->members[part->kind == ir::RecordType::Struct ? module.constants[step].bits : 0];
  return part->leaf == ir::Scalar::Handle;
}

/// The position of each token that anything but a Handle takes, by its instruction.
HashMap<u32, u32> findMovedTokens(const ir::Module& module, const ir::Body& body) {
  HashMap<u32, u32> positions;
  for (const ir::Inst& user : body.insts)
    for (const ir::Value operand : body.operandsOf(user))
      if (user.op != Op::Handle && operand.isInst() && isToken(module, body, body[operand]))
        positions.emplace(operand.index(), static_cast<u32>(positions.size()));
  return positions;
}

} // namespace

void PassedHandles::prepare(CodeWriter& code) {
  if (hasPassedHandles(code.source))
    positions_ = findMovedTokens(code.source, code.body);
  if (!positions_.empty())
    array_ = code.allocate(code.module.arrayType(code.declarations.typeOf(ops::Type::Handle), positions_.size()), 4);
}

ValueId PassedHandles::receive(CodeWriter& code, const ir::Inst& load, ValueId loaded) {
  if (positions_.empty())
    return loaded;
  const auto found = positions_.find(static_cast<u32>(&load - code.body.insts.data()));
  if (found == positions_.end())
    return loaded;
  const ValueId zero = code.module.int32(0), position = code.module.int32(found->second);
  code.store(code.gep(std::array{array_, zero, position}), loaded, 4);
  return position;
}

ValueId PassedHandles::handleOf(CodeWriter& code, ValueId token) const {
  if (code.typeOf(token) != dxil::TypeId::I32)
    return token;
  if (array_ == ValueId::None)
    return code.module.undef(code.declarations.typeOf(ops::Type::Handle));
  return code.load(code.gep(std::array{array_, code.module.int32(0), token}), 4);
}

void checkPassedHandles(const ir::Module& module, Diagnostics& diagnostics) {
  if (!hasPassedHandles(module))
    return;
  for (const ir::Function& function : module.functions) {
    const ir::Body& body = function.body;
    const HashMap<u32, u32> moved = findMovedTokens(module, body);
    u32 loops = 0;
    for (u32 index = 0; index < body.size(); ++index) {
      const ir::Inst& inst = body.insts[index];
      loops += inst.op == Op::Loop;
      loops -= inst.op == Op::End && body.insts[inst.immediate].op == Op::Loop;
      if (loops != 0 && moved.contains(index) &&
          (module[inst.object()].storage != ir::Storage::Parameter ||
           !std::ranges::all_of(body.operandsOf(inst), &ir::Value::isConstant)))
        diagnostics.error(inst.loc, "a resource that another library gives anew in each iteration of a loop cannot be "
                                    "kept in an array, chosen among others or used after the iteration");
    }
  }
}

ValueId storedFormOf(CodeWriter& code, ValueId value) {
  while (kindOf(value) == dxil::ValueKind::Instruction) {
    const std::optional<container::OpCall> call = container::asOpCall(code.module, code.function(), code[value]);
    if (!call || (call->opcode != ops::Opcode::AnnotateHandle && call->opcode != ops::Opcode::CreateHandleForLib))
      break;
    value = call->operands.front();
  }
  return value;
}

} // namespace dxilc::emit
