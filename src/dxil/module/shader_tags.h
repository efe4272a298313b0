#pragma once

#include "base/integers.h"

#include <string_view>

// The names and tags that DXIL's metadata is made of, which encoding and decoding share.

namespace dxilc::dxil {

namespace metadata_name {
constexpr std::string_view version = "dx.version", validatorVersion = "dx.valver", shaderModel = "dx.shaderModel",
                           resources = "dx.resources", typeAnnotations = "dx.typeAnnotations",
                           viewIdState = "dx.viewIdState", payloadAnnotations = "dx.dxrPayloadAnnotations",
                           subobjects = "dx.subobjects", entryPoints = "dx.entryPoints",
                           rootSignature = "dx.rootSignature", counters = "dx.counters";
} // namespace metadata_name

// clang-format off
enum class ResourceTag : u8 { ComponentType, Stride, FeedbackType, Atomic64Use, ReorderCoherent };
enum class CBufferTag : u8 { IsTBuffer };
enum class ElementTag : u8 { Stream, DynamicIndexMask = 2, UsageMask };
enum class AnnotationTag : u8 { Structs, Functions };
enum class StructTag : u8 { TemplateArguments };
enum class TemplateArgumentTag : u8 { Type, Integer };
enum class FieldTag : u8 {
  SNorm, UNorm, Matrix, CBufferOffset, Semantic, Interpolation, Name, ComponentType, Precise, UsedInCBuffer,
  ResourceProperties, BitFields, BitWidth, VectorSize
};
enum class PayloadFieldTag : u8 { Access };
enum class PortTag : u8 { Target, Flags, Record, MaxRecords, MaxRecordsSharedWith, ArraySize, AllowSparseNodes };
enum class RecordTag : u8 { Size, DispatchGrid, Alignment };
// clang-format on

} // namespace dxilc::dxil
