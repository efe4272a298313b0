#include "dxil/link/editor.h"
#include "dxil/link/passes.h"
#include "dxil/module/data_layout.h"

#include <algorithm>

namespace dxilc::link {
namespace {

using dxil::Opcode;

class Scalarizer {
public:
  Scalarizer(dxil::Module& module, ValueId function) : editor_(module, function), module_(module) {}

  void run() {
    for (u32 index = 0; index < editor_.size(); ++index) {
      editor_.before(index);
      if (const ValueId result = split(index); result != ValueId::None)
        editor_.replace(index, result);
    }
    editor_.commit();
  }

private:
  static constexpr u32 longestVector = 4096, lanesOfAccess = 4;

  /// Zero for what is not a vector.
  u32 lanesOf(TypeId type) const {
    const dxil::Type& info = module_[type];
    return info.kind == dxil::TypeKind::Vector && info.count <= longestVector ? static_cast<u32>(info.count) : 0;
  }

  /// A scalar stands for all lanes.
  ValueId laneOf(ValueId value, u32 lane) {
    if (const auto known = lanes_.find(value); known != lanes_.end() && lane < known->second.size())
      return known->second[lane];
    const TypeId type = editor_.typeOf(value);
    if (lanesOf(type) == 0)
      return value;
    if (kindOf(value) != ValueKind::Constant)
      return editor_.extractElement(value, module_.int32(lane));
    const dxil::Constant constant = module_.constant(value);
    if (lane < constant.operands.size())
      return constant.operands[lane];
    return module_.scalar(module_[type].element, lane < constant.data.size() ? constant.data[lane] : 0);
  }

  /// Users that are split too take the lanes, and leave the vector dead.
  ValueId gather(ValueId original, TypeId type, std::vector<ValueId> lanes) {
    ValueId vector = module_.undef(type);
    for (u32 lane = 0; lane < lanes.size(); ++lane)
      vector = editor_.insertElement(vector, lanes[lane], module_.int32(lane));
    lanes_[original] = std::move(lanes);
    return vector;
  }

  std::string nameOfOverload(ops::Opcode opcode, TypeId scalar) const {
    constexpr ops::Type types[] = {ops::Type::F16, ops::Type::F32, ops::Type::F64, ops::Type::I1,
                                   ops::Type::I8,  ops::Type::I16, ops::Type::I32, ops::Type::I64};
    const u32 position = indexOf(scalar) - indexOf(TypeId::Half);
    return ops::declarationName(opcode, ops::Overload::of(types[std::min<size_t>(position, std::size(types) - 1)]));
  }

  /// The operands start with a place for the opcode.
  ValueId callOperation(ops::Opcode opcode, TypeId overload, TypeId result, std::vector<ValueId> operands,
                        dxil::AttributesId attributes) {
    operands.front() = module_.int32(static_cast<u32>(opcode));
    std::vector<TypeId> types(operands.size());
    std::ranges::transform(operands, types.begin(), [&](ValueId operand) { return editor_.typeOf(operand); });
    return editor_.call(declareOperation(module_, nameOfOverload(opcode, overload), result, types, attributes),
                        operands);
  }

  dxil::AttributesId attributesOfCallee(u32 index) { return module_.function(editor_.at(index).callee()).attributes; }

  ValueId split(u32 index) {
    const dxil::Instruction instruction = editor_.at(index);
    const Opcode opcode = instruction.opcode;
    const std::optional<ops::Opcode> operation = editor_.operationOf(instructionAt(index));
    if (operation == ops::Opcode::RawBufferVectorLoad)
      return splitLoad(index);
    if (operation == ops::Opcode::RawBufferVectorStore)
      return splitStore(index);
    if (operation == ops::Opcode::VectorReduceAnd || operation == ops::Opcode::VectorReduceOr ||
        operation == ops::Opcode::FDot)
      return reduce(index, *operation);
    if (opcode == Opcode::ExtractValue)
      return extractFromLoad(index);
    const bool isByLane =
        isBinary(opcode) || opcode == Opcode::ICmp || opcode == Opcode::FCmp || opcode == Opcode::Select || operation ||
        (isCast(opcode) && lanesOf(editor_.typeOf(editor_.operand(index, 0))) == lanesOf(instruction.type));
    return isByLane && lanesOf(instruction.type) != 0 ? splitByLane(index, operation) : ValueId::None;
  }

  ValueId splitByLane(u32 index, std::optional<ops::Opcode> operation) {
    dxil::Instruction scalar = editor_.at(index);
    const TypeId type = std::exchange(scalar.type, module_.scalarType(scalar.type));
    scalar.hasAttachments = false;
    const bool isPrecise =
        editor_.function().attachment(index, dxil::AttachmentKind::Precise) != dxil::MetadataId::Null;
    std::vector<ValueId> lanes;
    for (u32 lane = 0; lane < lanesOf(type); ++lane) {
      std::vector<ValueId> operands = editor_.operandsAt(index);
      for (ValueId& operand : operands)
        operand = laneOf(operand, lane);
      lanes.push_back(operation && operands.size() > 1 ? callOperation(*operation, editor_.typeOf(operands[1]),
                                                                       scalar.type, operands, attributesOfCallee(index))
                                                       : editor_.add(scalar, operands));
      if (isPrecise)
        editor_.mark(lanes.back(), dxil::AttachmentKind::Precise);
    }
    return gather(instructionAt(index), type, std::move(lanes));
  }

  ValueId reduce(u32 index, ops::Opcode operation) {
    const std::vector<ValueId> operands = editor_.operandsAt(index);
    const bool isPrecise =
        editor_.function().attachment(index, dxil::AttachmentKind::Precise) != dxil::MetadataId::Null;
    const u8 flags = operation == ops::Opcode::FDot && !isPrecise ? dxil::flag::fast : 0;
    const Opcode combine = operation == ops::Opcode::FDot              ? Opcode::FAdd
                           : operation == ops::Opcode::VectorReduceAnd ? Opcode::And
                                                                       : Opcode::Or;
    ValueId result = ValueId::None;
    for (u32 lane = 0; lane < lanesOf(editor_.typeOf(operands[1])); ++lane) {
      ValueId term = laneOf(operands[1], lane);
      if (operation == ops::Opcode::FDot)
        term = editor_.binary(Opcode::FMul, term, laneOf(operands[2], lane), flags);
      result = lane == 0 ? term : editor_.binary(combine, result, term, flags);
    }
    return result;
  }

  /// The opcode's place, the handle and the two coordinates of the lanes from `first` on.
  std::vector<ValueId> startAccess(u32 index, TypeId scalar, u32 first) {
    std::vector<ValueId> operands = editor_.operandsAt(index);
    operands.resize(4);
    ValueId& bytes = operands[module_.isUndef(operands[3]) ? 2 : 3];
    const auto offset = static_cast<u32>(first * dxil::DataLayout(module_).allocSize(scalar));
    if (const std::optional<u64> known = module_.integerValue(bytes))
      bytes = module_.int32(static_cast<u32>(*known) + offset);
    else if (offset != 0)
      bytes = editor_.binary(Opcode::Add, bytes, module_.int32(offset));
    return operands;
  }

  /// Adds the mask and the alignment.
  void finishAccess(u32 index, u32 count, std::vector<ValueId>& operands) {
    operands.insert(operands.end(), {module_.int8(lowBits(count)), editor_.operandsAt(index).back()});
  }

  ValueId splitLoad(u32 index) {
    const TypeId type = module_.memberType(editor_.at(index).type, 0), scalar = module_.scalarType(type);
    const std::string name = nameOfOverload(ops::Opcode::RawBufferLoad, scalar);
    const TypeId result = module_.structType("dx.types.ResRet" + name.substr(name.rfind('.')),
                                             {scalar, scalar, scalar, scalar, TypeId::I32});
    std::vector<ValueId> lanes;
    ValueId load = ValueId::None;
    for (u32 first = 0; first < lanesOf(type); first += lanesOfAccess) {
      const u32 count = std::min(lanesOfAccess, lanesOf(type) - first);
      std::vector<ValueId> operands = startAccess(index, scalar, first);
      finishAccess(index, count, operands);
      load = callOperation(ops::Opcode::RawBufferLoad, scalar, result, operands, attributesOfCallee(index));
      for (u32 lane = 0; lane < count; ++lane)
        lanes.push_back(editor_.extractValue(load, lane));
    }
    if (load != ValueId::None)
      loaded_[instructionAt(index)] = {std::move(lanes), load};
    return load;
  }

  ValueId extractFromLoad(u32 index) {
    const auto load = loaded_.find(editor_.operand(index, 0));
    if (load == loaded_.end())
      return ValueId::None;
    const TypeId type = editor_.at(index).type;
    return lanesOf(type) ? gather(instructionAt(index), type, load->second.lanes)
                         : editor_.extractValue(load->second.last, lanesOfAccess);
  }

  ValueId splitStore(u32 index) {
    const ValueId vector = editor_.operand(index, 4);
    const TypeId type = editor_.typeOf(vector), scalar = module_.scalarType(type);
    ValueId store = ValueId::None;
    for (u32 first = 0; first < lanesOf(type); first += lanesOfAccess) {
      const u32 count = std::min(lanesOfAccess, lanesOf(type) - first);
      std::vector<ValueId> operands = startAccess(index, scalar, first);
      for (u32 lane = 0; lane < lanesOfAccess; ++lane)
        operands.push_back(lane < count ? laneOf(vector, first + lane) : module_.undef(scalar));
      finishAccess(index, count, operands);
      store = callOperation(ops::Opcode::RawBufferStore, scalar, TypeId::Void, operands, attributesOfCallee(index));
    }
    return store;
  }

  struct Loaded {
    std::vector<ValueId> lanes;
    /// It has the status.
    ValueId last;
  };

  Editor editor_;
  dxil::Module& module_;
  HashMap<ValueId, std::vector<ValueId>> lanes_;
  HashMap<ValueId, Loaded> loaded_;
};

} // namespace

void scalarize(dxil::Module& module, ValueId function) { Scalarizer(module, function).run(); }

} // namespace dxilc::link
