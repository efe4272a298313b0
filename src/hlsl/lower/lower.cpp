#include "hlsl/lower/lower.h"

#include "hlsl/lower/core/derivatives.h"
#include "hlsl/lower/core/describer.h"
#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/core/heap_views.h"
#include "hlsl/lower/d3d/abi.h"
#include "hlsl/lower/vulkan/abi.h"

namespace dxilc::lower {

void lower(const sema::Program& program, const Options& options, ir::Module& module, Diagnostics& diagnostics) {
  Arena arena;
  sema::TypeTable types(program.types, arena);
  Shapes shapes(arena, types);
  ConstantTables tables;
  Globals globals(program);
  Derivatives derivatives;
  HeapViews heaps;
  std::optional<Describer> describer;
  if (module.debug)
    describer.emplace(program, module, types, shapes);
  const auto lowerFor = [&](Abi&& abi) {
    abi.lowerEntryPoints({program, options, module, diagnostics, arena, types, shapes, tables, globals, derivatives,
                          heaps, abi, describer ? &*describer : nullptr});
  };
  if (module.target.isVulkan())
    lowerFor(vulkan::Vulkan(program, *options.vulkan, module, shapes, diagnostics));
  else
    lowerFor(d3d::Direct3D(program, module, shapes));
  if (diagnostics.hasErrors())
    throw CompileAborted{};
  if (module.debug)
    resolveScopes(module);
}

} // namespace dxilc::lower
