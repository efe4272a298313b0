#include "hlsl/sema/builtins/receivers.h"

namespace dxilc::sema::builtins {

Receiver receiverOf(ObjectKind kind) {
  using enum ObjectKind;
  if (isCombinedTexture(kind)) {
    Receiver texture = receiverOf(textureOf(kind));
    texture.isCombined = true;
    return texture;
  }
  switch (kind) {
  case SubpassInput: return {Subpass, 2};
  case SubpassInputMS: return {SubpassSamples, 2};
  case BufferPointer: return {Pointer};
  case Texture1D: return {Linear};
  case Texture1DArray: return {Linear, 1, true};
  case Texture2D: return {Planar, 2};
  case Texture2DArray: return {Planar, 2, true};
  case Texture3D: return {Volume, 3};
  case TextureCube: return {Cube, 3};
  case TextureCubeArray: return {Cube, 3, true};
  case Texture2DMS: return {Multisampled, 2};
  case Texture2DMSArray: return {Multisampled, 2, true};
  case RWTexture2DMS: return {RWMultisampled, 2};
  case RWTexture2DMSArray: return {RWMultisampled, 2, true};
  case RWTexture1D:
  case RasterizerOrderedTexture1D: return {RWTexture};
  case RWTexture1DArray:
  case RasterizerOrderedTexture1DArray: return {RWTexture, 1, true};
  case RWTexture2D:
  case RasterizerOrderedTexture2D: return {RWTexture, 2};
  case RWTexture2DArray:
  case RasterizerOrderedTexture2DArray: return {RWTexture, 2, true};
  case RWTexture3D:
  case RasterizerOrderedTexture3D: return {RWTexture, 3};
  case FeedbackTexture2D: return {Feedback, 2};
  case FeedbackTexture2DArray: return {Feedback, 2, true};
  case Buffer:
  case RWBuffer:
  case RasterizerOrderedBuffer: return {Typed};
  case ByteAddressBuffer: return {Raw};
  case RWByteAddressBuffer:
  case RasterizerOrderedByteAddressBuffer: return {RWRaw};
  case StructuredBuffer: return {Structured};
  case RWStructuredBuffer:
  case RasterizerOrderedStructuredBuffer: return {RWStructured};
  case AppendStructuredBuffer: return {Appendable};
  case ConsumeStructuredBuffer: return {Consumable};
  case ResourceHeap:
  case SamplerHeap: return {Heap};
  case PointStream:
  case LineStream:
  case TriangleStream: return {Stream};
  case InputPatch:
  case OutputPatch: return {Patch};
  case RayQuery: return {Query};
  case HitObject: return {Hit};
  case EmptyNodeInput: return {EmptyInput};
  case DispatchNodeInputRecord:
  case ThreadNodeInputRecord:
  case RWThreadNodeInputRecord: return {OneInput};
  case RWDispatchNodeInputRecord: return {SharedInput};
  case GroupNodeInputRecords:
  case RWGroupNodeInputRecords: return {Inputs};
  case NodeOutput: return {Node};
  case EmptyNodeOutput: return {EmptyNode};
  case NodeOutputArray:
  case EmptyNodeOutputArray: return {Nodes};
  case ThreadNodeOutputRecords:
  case GroupNodeOutputRecords: return {Outputs};
  default: return {};
  }
}

bool isWritable(ObjectKind kind) {
  return classOf(kind) == ObjectClass::Uav || classOf(kind) == ObjectClass::NodeRecords ||
         kind == ObjectKind::RWDispatchNodeInputRecord || kind == ObjectKind::RWGroupNodeInputRecords ||
         kind == ObjectKind::RWThreadNodeInputRecord || kind == ObjectKind::BufferPointer;
}

} // namespace dxilc::sema::builtins
