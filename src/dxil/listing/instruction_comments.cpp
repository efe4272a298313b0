#include "dxil/listing/sections.h"
#include "dxil/module/debug_info.h"
#include "dxil/module/printer.h"
#include "ops/ops.h"

namespace dxilc::listing {
namespace {

using dxil::Metadata;
using dxil::MetadataId;
using dxil::ValueId;
using dxil::ValueKind;

// clang-format off
constexpr std::string_view componentTypeNames[] = {
    "", "I1", "I16", "U16", "I32", "U32", "I64", "U64", "F16", "F32", "F64", "SNormF16", "UNormF16", "SNormF32",
    "UNormF32", "SNormF64", "UNormF64"};
constexpr std::string_view feedbackTypeNames[] = {"MinMip", "MipRegionUsed"};
// clang-format on

void describeResource(std::string& out, const ops::ResourceProperties& resource) {
  using enum ops::ResourceKind;
  const ops::ResourceKind kind = resource.kind;
  out += "  resource: ";
  if (resource.isUav && (isTyped(kind) || kind == RawBuffer || kind == StructuredBuffer))
    appendFormat(out, "{}{}{}", resource.globallyCoherent ? "globallycoherent " : "",
                 resource.reorderCoherent ? "reordercoherent " : "", resource.rasterizerOrdered ? "ROV" : "RW");
  out += kind == Sampler && resource.comparisonOrCounter
             ? "SamplerComparisonState"
             : nameIn(dxil::resourceKindNames, kind, "<invalid resource properties>");
  if (isTyped(kind))
    appendFormat(out, "<{}{}>", resource.componentCount() > 1 ? fmt::format("{}x", resource.componentCount()) : "",
                 nameIn(componentTypeNames, resource.componentType(), "<invalid CompType>"));
  else if (kind == StructuredBuffer)
    appendFormat(out, "<stride={}{}>", resource.detail,
                 resource.isUav && resource.comparisonOrCounter ? ", counter" : "");
  else if (isFeedbackTexture(kind))
    appendFormat(out, "<{}>", nameIn(feedbackTypeNames, resource.detail));
}

void describeOperation(std::string& out, const dxil::Module& module, u32 number, std::span<const ValueId> arguments) {
  const std::optional<ops::Opcode> opcode = ops::opcodeFrom(number);
  if (!opcode)
    return appendFormat(out, "  ; invalid DXIL opcode #{}", number);
  const ops::OpInfo& info = ops::info(*opcode);
  out.append("  ; ").append(info.name).append("(");
  for (const ops::Parameter& parameter : info.parameters)
    out.append(&parameter == info.parameters.data() ? "" : ",").append(parameter.name);
  out += ')';

  if (opcode != ops::Opcode::AnnotateHandle || kindOf(arguments.back()) != ValueKind::Constant)
    return;
  const std::span<const ValueId> words = module.constant(arguments.back()).operands;
  const auto word = [&](size_t index) {
    return static_cast<u32>(index < words.size() ? module.integerValue(words[index]).value_or(0) : 0);
  };
  describeResource(out, ops::ResourceProperties::decode(word(0), word(1)));
}

const Metadata& fieldOf(const dxil::Module& module, const Metadata& node, std::string_view name) {
  return module[MetadataId{static_cast<u32>(debugField(node, name))}];
}

/// The last two arguments of llvm.dbg.declare and llvm.dbg.value are a variable and an expression.
void describeVariable(std::string& out, const dxil::Module& module, std::span<const ValueId> arguments) {
  // Scopes in a damaged module may form a cycle.
  constexpr u32 maxScopeDepth = 1024;
  if (arguments.size() < 2 || kindOf(arguments.rbegin()[0]) != ValueKind::Metadata ||
      kindOf(arguments.rbegin()[1]) != ValueKind::Metadata)
    return;
  const Metadata& variable = module[MetadataId{indexOf(arguments.rbegin()[1])}];
  appendFormat(out, " ; var:\"{}\" {}", printable(fieldOf(module, variable, "name").text),
               printDebugExpression(module[MetadataId{indexOf(arguments.back())}]));
  const Metadata* scope = &variable;
  for (u32 depth = 0; depth < maxScopeDepth && scope->debugKind != dxil::DebugKind::Subprogram; ++depth)
    scope = &fieldOf(module, *scope, "scope");
  if (scope->debugKind == dxil::DebugKind::Subprogram)
    appendFormat(out, " func:\"{}\"", printable(fieldOf(module, *scope, "name").text));
}

} // namespace

void commentOnInstruction(std::string& out, const dxil::Module& module, const dxil::Function& function, u32 index) {
  const dxil::Instruction& instruction = function.instructions[index];
  if (instruction.opcode == dxil::Opcode::Call && kindOf(instruction.callee()) == ValueKind::Function &&
      module.function(instruction.callee()).name.starts_with("llvm.dbg."))
    return describeVariable(out, module, function.operands(instruction));
  if (const dxil::DebugLocation location = function.debugLocation(index); location.line != 0)
    appendFormat(out, " ; line:{} col:{}", location.line, location.column);
  if (const u32 opcode = module.dxilOpcode(function, instruction); opcode != dxil::notADxilOp)
    describeOperation(out, module, opcode, function.operands(instruction));
}

} // namespace dxilc::listing
