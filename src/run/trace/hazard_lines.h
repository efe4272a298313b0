#pragma once

#include "run/exec/dispatch.h"

namespace dxilc::trace {

/// A line for each place of each hazard, in a compiler's form, and a note for each call that leads there.
/// `debug` is the shader's program with its debug information. Hazards that have the same lines are given once.
/// A mild one is a warning, whatever the `severity`.
/// Throws exec::Error if that is another program, or has no lines.
std::string describeAtLines(std::span<const exec::Hazard> hazards, const exec::Program& program,
                            const exec::Shader& debug, std::string_view severity);

} // namespace dxilc::trace
