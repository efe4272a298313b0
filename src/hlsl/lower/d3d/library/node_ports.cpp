#include "hlsl/lower/d3d/library/node_ports.h"

#include "base/text.h"
#include "hlsl/lower/d3d/abi.h"
#include "hlsl/lower/d3d/reflection.h"

namespace dxilc::lower::d3d {
namespace {

using ops::NodeIoFlag;

u32 kindFlagsOf(sema::ObjectKind kind) {
  using enum sema::ObjectKind;
  constexpr u32 input = NodeIoFlag::Input, output = NodeIoFlag::Output, writable = NodeIoFlag::ReadWrite;
  switch (kind) {
  case EmptyNodeInput: return input | NodeIoFlag::EmptyRecord;
  case DispatchNodeInputRecord: return input | NodeIoFlag::DispatchRecord;
  case RWDispatchNodeInputRecord: return input | writable | NodeIoFlag::DispatchRecord;
  case GroupNodeInputRecords: return input | NodeIoFlag::GroupRecord;
  case RWGroupNodeInputRecords: return input | writable | NodeIoFlag::GroupRecord;
  case ThreadNodeInputRecord: return input | NodeIoFlag::ThreadRecord;
  case RWThreadNodeInputRecord: return input | writable | NodeIoFlag::ThreadRecord;
  case NodeOutput: return output | writable;
  case NodeOutputArray: return output | writable | NodeIoFlag::NodeArray;
  case EmptyNodeOutput: return output | NodeIoFlag::EmptyRecord;
  case EmptyNodeOutputArray: return output | NodeIoFlag::EmptyRecord | NodeIoFlag::NodeArray;
  case ThreadNodeOutputRecords: return output | writable | NodeIoFlag::ThreadRecord;
  default: return output | writable | NodeIoFlag::GroupRecord;
  }
}

u32 flagsOfPort(const Type* type) {
  return kindFlagsOf(type->object) | (type->coherence == sema::Coherence::Global ? NodeIoFlag::GloballyCoherent : 0);
}

ops::DispatchGridField describeGridField(const Unit& unit, const sema::Field& field, u32 offset) {
  const Type* element = field.type->is(TypeKind::Array) ? field.type->element : field.type;
  const bool hasShape = element->is(TypeKind::Scalar) || field.type->is(TypeKind::Vector);
  const u32 components = unit.shapes.slots(field.type);
  if (!hasShape || (element->scalar != Scalar::UInt && element->scalar != Scalar::UInt16) || components > 3)
    unit.diagnostics.fatal(field.loc, "SV_DispatchGrid needs up to three 'uint' or 'uint16_t' values, not '{}'",
                           sema::spell(field.type));
  return {offset, componentTypeOf(element->scalar), components};
}

void findGridField(const Unit& unit, const Type* record, u32 start, ops::DispatchGridField& found) {
  const std::span<const Member> members = unit.shapes.members(record);
  for (size_t i = 0; i < members.size(); ++i) {
    const u32 offset = start + abiOf(unit).packed.of(record).offsets[i];
    const sema::Field* field = members[i].field;
    if (field && equalsIgnoringCase(field->semantic, "SV_DispatchGrid")) {
      if (found.components != 0)
        unit.diagnostics.fatal(field->loc, "a record can have only one field with SV_DispatchGrid");
      found = describeGridField(unit, *field, offset);
    } else if (members[i].type->is(TypeKind::Struct)) {
      findGridField(unit, members[i].type, offset, found);
    }
  }
}

} // namespace

bool isNodeInput(const Type* type) {
  return type->is(TypeKind::Object) && sema::classOf(type->object) == sema::ObjectClass::NodeInput;
}

bool isNodeOutput(const Type* type) {
  return type->is(TypeKind::Object) && sema::classOf(type->object) == sema::ObjectClass::NodeOutput;
}

u32 trackingFlagOf(const Type* type) {
  const bool isTracked =
      type->element && sema::find(type->element->record->attributes, sema::AttributeKind::NodeTrackRWInputSharing);
  return isTracked ? NodeIoFlag::TrackRwInputSharing : 0;
}

ops::NodePort describePort(const Unit& unit, const Type* type) {
  ops::NodePort port{.flags = flagsOfPort(type) | trackingFlagOf(type)};
  if (type->element) {
    const sema::Layout layout = abiOf(unit).packed.of(type->element);
    port.recordSize = layout.size;
    port.recordAlignment = layout.alignment;
    findGridField(unit, type->element, 0, port.dispatchGrid);
  }
  return port;
}

Value annotateNodeHandle(Context& context, Value handle, const Type* type, u32 moreFlags) {
  const u64 recordSize = type->element ? abiOf(context).packed.of(type->element).size : 0;
  const Value words = context.builder.constant(ir::Scalar::I64, recordSize << 32 | flagsOfPort(type) | moreFlags);
  return context.builder.dxil(isNodeOutput(type) ? Op::AnnotateNodeHandle : Op::AnnotateNodeRecordHandle, {},
                              {handle, words});
}

} // namespace dxilc::lower::d3d
