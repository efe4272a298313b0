#pragma once

// The rules of entry points. The first mistake ends the compile.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema::stages {

/// Fills Program::shaders. The rest of the program must be free of errors.
void checkShaders(Context& cx);

/// Checks an entry point's attributes against its stage, and reads those that are not particular to nodes.
ops::StageProperties readAttributes(const Context& cx, const Function& function, Stage stage);

/// Reads the parameters and the result of a shader that is no node and traces no rays: its ports, and the properties
/// that those decide.
void readPorts(Context& cx, Shader& shader);

/// Checks the attributes and the parameters of a work graph's node against each other.
ops::NodeProperties readNode(const Context& cx, const Function& function);
void readThreadIds(Context& cx, Shader& node);

/// Checks the parameters and the result against the stage.
void checkRayShader(const Context& cx, const Function& function);
/// Checks a ray-tracing shader, and the functions to which it passes its payload, against payload qualifiers.
void checkPayloadUses(const Context& cx, const Function& shader);
void checkSubobjects(const Context& cx);

} // namespace dxilc::sema::stages
