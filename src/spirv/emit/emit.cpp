#include "spirv/emit/emit.h"

#include "spirv/emit/debug_info.h"
#include "spirv/emit/flow.h"

namespace dxilc::spirv {

std::vector<u32> emitModule(ir::Module& module, const ops::VulkanOptions& options, const DebugOptions& debug,
                            const SourceManager& sources, Diagnostics& diagnostics) {
  Writer writer(module, options, diagnostics);
  DebugInfo debugInfo(writer, debug, sources);
  for (const ir::EntryPoint& entry : module.entryPoints) {
    writer.beginEntryPoint(entry);
    debugInfo.beginFunction(entry);
    writeBody(writer, debugInfo, module[entry.function].body);
    writer.endEntryPoint(entry);
  }
  debugInfo.finish();
  return writer.finish();
}

} // namespace dxilc::spirv
