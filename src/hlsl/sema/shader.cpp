#include "hlsl/sema/shader.h"

#include "hlsl/sema/tree.h"

namespace dxilc::sema {
namespace {

using ops::NodeIoFlag;

u32 kindFlagsOf(ObjectKind kind) {
  using enum ObjectKind;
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

} // namespace

ops::SignatureKind signatureAt(ops::SignaturePoint point) {
  using enum ops::SignaturePoint;
  if (point == PatchConstantOut || point == DomainIn || point == MeshPrimitiveOut)
    return ops::SignatureKind::PatchOrPrimitive;
  const bool isOutput = point == VertexOut || point == HullPointOut || point == DomainOut || point == GeometryOut ||
                        point == PixelOut || point == MeshOut;
  return isOutput ? ops::SignatureKind::Output : ops::SignatureKind::Input;
}

u32 nodeFlagsOf(const Type* type) {
  return kindFlagsOf(type->object) | (type->coherence == Coherence::Global ? NodeIoFlag::GloballyCoherent : 0);
}

u32 trackingFlagOf(const Type* type) {
  const bool isTracked =
      type->element && find(type->element->record->attributes, AttributeKind::NodeTrackRWInputSharing);
  return isTracked ? NodeIoFlag::TrackRwInputSharing : 0;
}

} // namespace dxilc::sema
