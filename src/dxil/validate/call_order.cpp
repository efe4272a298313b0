#include "dxil/validate/checks.h"

#include <algorithm>

namespace dxilc::validate {
namespace {

using Op = ops::Opcode;

/// The first call of `op`, after reporting any others under `rule`.
std::optional<u32> onlyCallOf(Body& body, Op op, Rule rule) {
  std::optional<u32> first;
  for (const u32 call : body.orderedCalls) {
    if (body.operations[call] != op)
      continue;
    if (first)
      Site(body, call).fail(rule, "{} can be called in only one place", ops::info(op).name);
    else
      first = call;
  }
  return first;
}

void checkPayloadSize(const Site& site, TypeId pointer, u32 declared, Rule tooLarge, Rule undeclared) {
  const u64 size = site.context.sizeOf(site.module[pointer].element);
  if (std::max<u64>(size, declared) > maxMeshPayloadSize)
    site.fail(tooLarge, "the payload has {} bytes, but may have at most {}", std::max<u64>(size, declared),
              maxMeshPayloadSize);
  else if (size > declared)
    site.fail(undeclared, "the payload has {} bytes, but the entry point declares {}", size, declared);
}

void checkMeshCalls(Body& body, const dxil::EntryPoint& entry) {
  const std::optional<u32> counts = onlyCallOf(body, Op::SetMeshOutputCounts, Rule::InstrMultipleSetMeshOutputCounts);
  for (const u32 call : body.orderedCalls) {
    const Op op = body.operations[call];
    if (op != Op::StoreVertexOutput && op != Op::StorePrimitiveOutput && op != Op::EmitIndices)
      continue;
    if (!counts)
      Site(body, call)
          .fail(Rule::InstrMissingSetMeshOutputCounts, "a mesh shader with output must call SetMeshOutputCounts");
    else if (!body.graph.dominates(body.graph.blockOf(*counts), body.graph.blockOf(call)))
      Site(body, call)
          .fail(Rule::InstrNonDominatingSetMeshOutputCounts,
                "SetMeshOutputCounts must be called on every path to this output");
  }
  if (const std::optional<u32> payload = onlyCallOf(body, Op::GetMeshPayload, Rule::InstrMultipleGetMeshPayload))
    checkPayloadSize(Site(body, *payload), body.function.instructions[*payload].type, entry.payloadSize,
                     Rule::SmMeshShaderPayloadSize, Rule::SmMeshShaderPayloadSizeDeclared);
}

void checkAmplificationCalls(Body& body, const dxil::EntryPoint& entry) {
  const std::optional<u32> dispatch = onlyCallOf(body, Op::DispatchMesh, Rule::InstrNotOnceDispatchMesh);
  if (!dispatch)
    return body.context.fail(Rule::InstrNotOnceDispatchMesh, {entry.loc},
                             "an amplification shader must call DispatchMesh");
  const Site site(body, *dispatch);
  if (body.graph.blocksThatCanLeave(body.graph.blockOf(*dispatch))[0])
    site.fail(Rule::InstrNonDominatingDispatchMesh, "DispatchMesh must be called on every path through the shader");
  // DXC's validator compares the declared size with that of the pointer.
  const TypeId pointer = site.typeOf(site.operands.back());
  if (const u64 least = body.context.sizeOf(pointer); entry.payloadSize < least)
    return site.fail(Rule::SmAmplificationShaderPayloadSizeDeclared,
                     "the payload has {} bytes, but must have at least {}", entry.payloadSize, least);
  checkPayloadSize(site, pointer, entry.payloadSize, Rule::SmAmplificationShaderPayloadSize, Rule::HazardMetadata);
}

void checkCompletedRecords(Body& body) {
  using Completion = std::pair<ValueId, u32>;
  std::vector<Completion> completions;
  for (const u32 call : body.orderedCalls)
    if (body.operations[call] == Op::OutputComplete)
      completions.emplace_back(OpCall(body, call).argument(0), call);
  if (completions.empty())
    return;
  std::ranges::sort(completions);
  for (u32 index = 0; index < body.operations.size(); ++index) {
    const Site use(body, index);
    for (const ValueId operand : use.operands) {
      auto completion = std::ranges::lower_bound(completions, Completion(operand, 0));
      for (; completion != completions.end() && completion->first == operand; ++completion)
        if (body.graph.instructionDominates(completion->second, index))
          use.fail(Rule::InstrNodeRecordHandleUseAfterComplete, "a record cannot be used after its OutputComplete");
    }
  }
}

} // namespace

void checkCallOrder(Body& body) {
  checkCompletedRecords(body);
  if (body.facts.entry == noIndex)
    return;
  const dxil::EntryPoint& entry = body.context.entries[body.facts.entry].entry;
  if (entry.stage == Stage::Mesh)
    checkMeshCalls(body, entry);
  else if (entry.stage == Stage::Amplification)
    checkAmplificationCalls(body, entry);
}

} // namespace dxilc::validate
