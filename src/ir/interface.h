#pragma once

#include "base/source_location.h"
#include "ir/resource.h"
#include "ir/value.h"
#include "ops/matrix.h"
#include "ops/pipeline.h"
#include "ops/root_signature.h"

#include <string_view>
#include <vector>

namespace dxilc::ir {

struct EntryPoint {
  /// As the source spells it.
  std::string_view name;
  SourceLoc loc = SourceLoc::None;
  FunctionId function = FunctionId::None;
  /// Of a hull shader.
  FunctionId patchConstantFunction = FunctionId::None;
  ops::StageProperties properties;
  /// In the order of declaration. Packing and the masks are left to `emit`.
  ops::Signatures signatures;
  /// The elements have their registers already.
  bool isPacked = false;
  /// The value of "fp32-denorm-mode", from a front end that reads it with the code.
  std::string_view denormalMode;
  /// The text of [RootSignature]. With a location, even an empty one counts.
  std::string_view rootSignature;
  SourceLoc rootSignatureLoc = SourceLoc::None;
  /// From a front end that has no text.
  std::optional<ops::RootSignature> parsedRootSignature;
  /// [WaveOpsIncludeHelperLanes].
  bool waveOpsIncludeHelperLanes = false;
  /// For Vulkan: the OpEntryPoint, whose notes hold the execution modes, and the variables that stay although unused.
  Declared declaration = Declared::None;
  std::vector<Declared> keptVariables;
};

/// A [raypayload] struct, and its name in LLVM's type table.
struct PayloadType {
  const DataType* type;
  const struct RecordType* record;
};

/// A place in a constant buffer that is read with a run-time index.
struct IndexedConstant {
  u32 resource;
  /// In bytes, when every index is zero.
  u32 offset;
};

/// What the application, a debugger and the other stages see of a module.
struct Interface {
  std::vector<Resource> resources;
  /// Tells reflection which variables a run-time row can reach. A front end lists all of a buffer's, or none.
  std::vector<IndexedConstant> indexedConstants;
  /// Exactly one, unless the target is a library.
  std::vector<EntryPoint> entryPoints;

  /// The lanes of a Foreign type count from one in this list.
  std::vector<ops::MatrixType> matrixTypes;
  /// Adds the type to the list if it is new. Gives Void if the list is full.
  Type internMatrix(const ops::MatrixType& matrix);

  /// The rest is for libraries. These functions are visible to other libraries, as entry points are. Sorted.
  std::vector<FunctionId> exports;
  /// A root signature has only its text.
  std::vector<ops::Subobject> subobjects;
  std::vector<PayloadType> payloads;
};

} // namespace dxilc::ir
