#pragma once

// What libraries say of themselves as a whole, apart from their functions, variables and resources.

#include "dxil/link/plan.h"
#include "dxil/link/translator.h"

#include <deque>

namespace dxilc::link {

/// Sets the shader model, and the flags that the result inherits. Reports libraries that differ on what 16 bits mean.
void describeTarget(const Plan& plan, const Options& options, Decoded& out, Diagnostics& diagnostics);

/// These two keep one of each, and report those that differ between libraries.
void addSubobjects(const Plan& plan, dxil::Shader& shader, Diagnostics& diagnostics);
void addPayloads(const Plan& plan, std::deque<Translator>& programs, Decoded& out, Diagnostics& diagnostics);

/// Appends the library's debug information. Needs: all of the globals that are to be copied.
void addNamedMetadata(const Library& library, Translator& program, dxil::Module& module);

} // namespace dxilc::link
