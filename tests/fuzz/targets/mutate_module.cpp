#include "dxil/module/bitcode.h"
#include "dxil/validate/validate.h"
#include "fuzz/targets/mutations.h"

namespace dxilc::fuzz {
namespace {

using namespace dxil;

ValueId changedNumber(Module& module, TypeId type, ValueId old, Random& random) {
  return module.scalar(type, random.change(module.integerValue(old).value_or(0)));
}

void changeTuple(Module& module, Random& random) {
  std::vector<MetadataId> tuples;
  for (u32 index = 0; index < module.metadataCount(); ++index)
    if (module[MetadataId{index}].kind == MetadataKind::Tuple && !module[MetadataId{index}].operands.empty())
      tuples.push_back(MetadataId{index});
  if (tuples.empty())
    return;
  const MetadataId id = random.pick(tuples);
  Metadata tuple = module[id];
  std::vector<MetadataId> operands(tuple.operands.begin(), tuple.operands.end());
  MetadataId& operand = random.pick(operands);
  const ValueId old = module[operand].value;
  if (module.integerValue(old) && !random.oneIn(8))
    operand = module.valueNode(changedNumber(module, module.typeOf(old), old, random));
  else if (random.oneIn(2))
    operand = random.oneIn(2) ? MetadataId::Null : random.pick(tuples);
  else if (random.oneIn(2))
    operands.push_back(MetadataId{operand});
  else
    operands.insert(operands.end(), {module.int32Node(random.below(26)), MetadataId{operands.back()}});
  tuple.operands = operands;
  module.replaceMetadata(id, tuple);
}

/// A constant, undef, or the result of another instruction.
ValueId otherValue(Module& module, const Function& function, ValueId old, Random& random) {
  const TypeId type = module.typeOf(function, old);
  if (module[type].isScalar() && !random.oneIn(3))
    return changedNumber(module, type, old, random);
  std::vector<ValueId> results;
  for (u32 index = 0; index < function.instructions.size(); ++index)
    if (function.instructions[index].type == type)
      results.push_back(makeValue(ValueKind::Instruction, index));
  if (results.empty() || random.oneIn(3))
    return random.oneIn(3) ? module.zero(type) : module.undef(type);
  return random.pick(results);
}

void changeOperand(Module& module, Random& random) {
  std::vector<Function*> bodies;
  for (Function& function : module.functions)
    if (!function.operandPool.empty())
      bodies.push_back(&function);
  if (bodies.empty())
    return;
  Function& function = *random.pick(bodies);
  ValueId& operand = random.pick(function.operandPool);
  if (kindOf(operand) == ValueKind::Block)
    operand = makeValue(ValueKind::Block, random.below(function.blocks.size()));
  else if (isLocal(operand) || kindOf(operand) == ValueKind::Constant)
    operand = otherValue(module, function, operand, random);
}

} // namespace

std::vector<u8> mutateModule(Input bitcode, Random& random) {
  Module module = readBitcode(bitcode);
  const validate::Report report = validate::validateModule(module);
  if (report.has(validate::Rule::BitcodeValid) || report.has(validate::Rule::MetaWellFormed))
    return {};
  do
    random.oneIn(2) ? changeTuple(module, random) : changeOperand(module, random);
  while (random.oneIn(3));
  return writeBitcode(module);
}

} // namespace dxilc::fuzz
