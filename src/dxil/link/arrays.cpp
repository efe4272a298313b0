#include "dxil/link/addresses.h"
#include "dxil/link/passes.h"

namespace dxilc::link {
namespace {

using dxil::Opcode;

bool isArray(const dxil::Module& module, TypeId type) { return module[type].kind == dxil::TypeKind::Array; }
bool isNested(const dxil::Module& module, TypeId type) {
  return isArray(module, type) && isArray(module, module[type].element);
}

TypeId flatTypeOf(dxil::Module& module, TypeId type) {
  return module.arrayType(module.withoutArrays(type), elementCountOf(module, type));
}

void appendElements(dxil::Module& module, ValueId value, std::vector<ValueId>& elements) {
  const TypeId type = module.typeOf(value), element = module.withoutArrays(type);
  if (element == type || kindOf(value) != ValueKind::Constant)
    return elements.push_back(value);
  const dxil::Constant constant = module.constant(value);
  for (const ValueId part : constant.operands)
    appendElements(module, part, elements);
  for (const u64 bits : constant.data)
    elements.push_back(module.scalar(element, bits));
  if (constant.operands.empty() && constant.data.empty())
    elements.insert(elements.end(), elementCountOf(module, type), module.zero(element));
}

ValueId flatInitializerOf(dxil::Module& module, ValueId initializer, TypeId type) {
  if (kindOf(initializer) != ValueKind::Constant)
    return ValueId::None;
  if (module.constant(initializer).kind != dxil::ConstantKind::Aggregate)
    return module.isUndef(initializer) ? module.undef(type) : module.zero(type);
  std::vector<ValueId> elements;
  appendElements(module, initializer, elements);
  return module.aggregate(type, elements);
}

class AccessReshaper {
public:
  AccessReshaper(dxil::Module& module, ValueId function, const Reshapes& variables)
      : editor_(module, function), module_(module), variables_(variables) {}

  void flattenLocals() {
    for (u32 index = 0; index < editor_.size(); ++index)
      if (const dxil::Instruction local = editor_.at(index);
          local.opcode == Opcode::Alloca && isNested(module_, local.sourceType()))
        locals_[instructionAt(index)] =
            editor_.before(index).allocate(flatTypeOf(module_, local.sourceType()), local.alignment());
  }

  void run() {
    // The operands of a getelementptr that is replaced must stay, since those after it are traced through them.
    std::vector<bool> isReplaced(editor_.size());
    for (u32 index = 0; index < editor_.size(); ++index) {
      editor_.before(index);
      const ValueId own = instructionAt(index), reshaped = reshape(own);
      if ((isReplaced[index] = reshaped != own))
        editor_.replace(index, reshaped);
    }
    for (u32 index = 0; index < editor_.size(); ++index)
      for (u32 position = 0; !isReplaced[index] && position < editor_.at(index).operandCount; ++position)
        if (const ValueId used = editor_.operand(index, position); !isLocal(used)) {
          const ValueId reshaped = reshape(used);
          editor_.operand(index, position) = reshaped;
        }
    editor_.commit();
  }

private:
  ValueId successorOf(ValueId root) const {
    const Reshapes& reshapes = isLocal(root) ? locals_ : variables_;
    const auto found = reshapes.find(root);
    return found != reshapes.end() ? found->second : ValueId::None;
  }

  TypeId pointeeOf(ValueId pointer) { return module_[editor_.typeOf(pointer)].element; }

  ValueId castPointer(ValueId pointer, TypeId type) {
    return isLocal(pointer) ? editor_.cast(Opcode::BitCast, pointer, type)
                            : module_.constantCast(Opcode::BitCast, pointer, type);
  }

  ValueId reshape(ValueId value) {
    const TypeId type = editor_.typeOf(value);
    if (module_[type].kind != dxil::TypeKind::Pointer)
      return value;
    if (kindOf(value) == ValueKind::Constant && module_.constant(value).opcode == Opcode::BitCast) {
      const ValueId source = module_.constant(value).operands.front();
      return successorOf(addressOf(editor_, source).root) == ValueId::None ? value : castPointer(reshape(source), type);
    }
    const Address address = addressOf(editor_, value);
    const ValueId successor = successorOf(address.root);
    if (successor == ValueId::None)
      return value;
    if (!isArray(module_, pointeeOf(successor)))
      return successor;

    ValueId index = module_.int32(0);
    for (const Address::Subscript& subscript : address.subscripts)
      if (subscript.fieldsBefore == 0)
        index = addScaled(editor_, index, subscript.index, elementCountOf(module_, subscript.element));
    std::vector<ValueId> operands{successor, module_.int32(0), index};
    appendStepsWithinElement(value, operands);
    const ValueId pointer = addPointer(editor_, operands, address.isNonUniform);
    return address.fields.empty() && isArray(module_, module_[type].element) ? castPointer(pointer, type) : pointer;
  }

  /// Appends the indices from the first field or lane on. Returns whether there are any.
  bool appendStepsWithinElement(ValueId pointer, std::vector<ValueId>& operands) {
    const std::vector<ValueId> steps = stepsOf(editor_, pointer);
    if (steps.empty())
      return false;
    bool isWithin = appendStepsWithinElement(steps.front(), operands);
    if (isWithin && steps.size() > 1)
      operands.back() = addScaled(editor_, addScaled(editor_, module_.int32(0), operands.back(), 1), steps[1], 1);
    TypeId type = pointeeOf(steps.front());
    for (size_t position = 2; position < steps.size(); ++position, type = module_[type].element)
      if ((isWithin |= !isArray(module_, type)))
        operands.push_back(steps[position]);
    return isWithin;
  }

  Editor editor_;
  dxil::Module& module_;
  const Reshapes& variables_;
  Reshapes locals_;
};

} // namespace

void flattenVariables(dxil::Module& module, const ResourceVariables& resources, Reshapes& reshapes) {
  constexpr u64 largestInitializer = 1 << 24;
  for (u32 index = 0, count = static_cast<u32>(module.variables.size()); index < count; ++index) {
    const ValueId nested = makeValue(ValueKind::Variable, index);
    dxil::Variable flat = module.variable(nested);
    if (!isNested(module, flat.valueType) || resources.find(nested) ||
        elementCountOf(module, flat.valueType) > largestInitializer)
      continue;
    flat.valueType = flatTypeOf(module, flat.valueType);
    flat.pointerType = module.pointerType(flat.valueType, flat.addressSpace);
    flat.initializer = flatInitializerOf(module, flat.initializer, flat.valueType);
    reshapes[nested] = makeValue(ValueKind::Variable, static_cast<u32>(module.variables.size()));
    module.variables.push_back(flat);
  }
}

void reshapeAccesses(dxil::Module& module, ValueId function, const Reshapes& reshapes, bool flattensLocals) {
  AccessReshaper reshaper(module, function, reshapes);
  if (flattensLocals)
    reshaper.flattenLocals();
  reshaper.run();
}

} // namespace dxilc::link
