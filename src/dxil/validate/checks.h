#pragma once

#include "dxil/validate/body.h"

// The families of rules, in the order in which they run. Each is in the file that its comment names.

namespace dxilc::container {
struct Container;
struct Part;
} // namespace dxilc::container

namespace dxilc::validate {

/// type_rules.cpp: fills in Context::types.
void studyTypes(Context& context);
/// typing.cpp: LLVM's rules for constants and globals. Every later check relies on them.
void checkGlobalTyping(Context& context);

/// metadata.cpp
void checkMetadata(Context& context);
/// entry_points.cpp
void checkEntryPoint(Context& context, const dxil::EntryPoint& entry);
/// resources.cpp
void checkResources(Context& context);
/// cbuffer_layout.cpp
void checkCBufferLayouts(Context& context);

enum class Depth : u8 { Soundness, AllRules };
/// body.cpp: runs the checks of one function's code. Returns false if that is not even sound LLVM.
bool checkBody(Context& context, ValueId id, Depth depth = Depth::AllRules);
/// typing.cpp: LLVM's rules for the types of operands. The other checks of a body rely on them.
void checkTyping(Body& body);
/// control_flow.cpp: dominance, phis and loops.
void checkControlFlow(Body& body);
/// op_declarations.cpp: fills in Body::operations.
void identifyOperations(Body& body);
/// instructions.cpp
void checkInstructions(Body& body);
/// type_rules.cpp: for a type that is loaded, stored or allocated.
bool checkMemoryType(Context& context, TypeId type, const Place& place);
/// op_calls.cpp, which passes each call on to the four below.
void checkOpCall(const OpCall& call);
/// resource_ops.cpp
void checkResourceOp(const OpCall& call);
/// signature_ops.cpp
void checkSignatureOp(const OpCall& call);
/// ray_ops.cpp
void checkRayOp(const OpCall& call);
/// matrix_ops.cpp
void checkMatrixOp(const OpCall& call);
/// resource_ops.cpp: for an extractvalue from the result of GetDimensions.
void checkDimensionUse(const Site& extract);
/// attachments.cpp
void checkAttachments(Body& body);
/// call_order.cpp: the calls that must come before or after others.
void checkCallOrder(Body& body);

/// declarations.cpp
void checkDeclarations(Context& context);
/// call_graph.cpp: recursion, and what each entry point inherits from the functions that it calls.
void checkCallGraph(Context& context);
/// signatures.cpp
void checkSignatures(Context& context, const EntryFacts& facts);
/// stage_signatures.cpp: the limits that each stage sets on its signatures as a whole.
void checkStageSignatures(Context& context, const EntryFacts& facts);

/// parts.cpp: the shader flags, and then a container's parts, against a module that has passed the rest.
void checkShaderFlags(Context& context);
void checkParts(Context& context, const container::Container& file);
void checkLoneRootSignature(Reporter& reporter, const container::Container& file);
/// A container keeps a library's subobjects only in its RDAT part.
void loadSubobjects(dxil::Shader& shader, const container::Container& file);
/// pipeline_state.cpp
void checkPipelineState(Context& context, const container::Part& part);

/// hazards.cpp
void warnOfModuleHazards(Context& context);
void warnOfMemoryHazards(Context& context, TypeId type, const Place& place);
void warnOfOperandHazards(const OpCall& call);

} // namespace dxilc::validate
