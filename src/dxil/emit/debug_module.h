#pragma once

// The module of the ILDB part: the program with its reflection, lines, variables and sources.

#include "base/source_manager.h"
#include "dxil/container/debug_parts.h"
#include "dxil/emit/emit.h"

namespace dxilc::emit {

/// Turns the program's module into the debug module. So it comes after `assembleParts`.
void addDebugInfo(Program& program, const ir::Module& source, const SourceManager& sources, std::string_view mainFile);

/// The contents of an ILDB part. With no files in `sources`, it has the empty lists that stand for a SRCI part.
std::vector<u8> writeDebugProgram(Program& program, const container::SourceInfo& sources);

} // namespace dxilc::emit
