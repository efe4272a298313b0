#pragma once

#include "import/dxil/data_types.h"
#include "import/dxil/import.h"
#include "import/dxil/shapes.h"

namespace dxilc::dxil_import {

/// The module's resources as ranges of the IR, and the ways in which DXIL names them.
class Resources {
public:
  Resources(const dxil::Module& source, const dxil::Shader& shader, Reflection reflection, Shapes& shapes,
            ir::Module& module);

  u32 rangeWithId(u64 resourceClass, u64 id) const;
  u32 rangeBoundAt(u64 resourceClass, u64 space, u64 firstRegister) const;
  /// Of a library's variable.
  std::optional<u32> rangeOf(ValueId variable) const;

  /// Until a handle is annotated, it has a view whose properties are empty.
  u32 heapView(bool isInSamplerHeap, const ops::ResourceProperties& properties = {});
  /// Gives the range that the handle has from then on.
  u32 annotate(u32 range, const ops::ResourceProperties& properties);

private:
  ir::Resource describe(const dxil::Resource& record, const dxil::Resource& reflected);
  void keepUsedVariables(const dxil::Resource& reflected);

  ir::Module& module_;
  const dxil::Module& reflection_;
  DataTypes types_;
  HashMap<std::pair<u64, u64>, u32> byId_;
  HashMap<std::tuple<u64, u64, u64>, u32> byBinding_;
  HashMap<ValueId, u32> byVariable_;
  HashMap<std::pair<bool, std::array<u32, 2>>, u32> heapViews_;
};

} // namespace dxilc::dxil_import
