#include "dxil/emit/entry_points.h"

#include "base/small_vector.h"
#include "dxil/emit/signature_packing.h"
#include "dxil/emit/usage.h"
#include "dxil/module/data_layout.h"

namespace dxilc::emit {
namespace {

void layOutSignatures(dxil::EntryPoint& entry, const Target& target, const Options& options, Diagnostics& diagnostics) {
  for (const ops::SignatureKind kind : ops::signatureKinds) {
    std::vector<ops::SignatureElement>& elements = elementsOf(entry.signatures, kind);
    for (ops::SignatureElement& element : elements) {
      if (element.kind != ops::SemanticKind::Arbitrary)
        element.name = ops::systemValueName(element.kind);
    }
    if (const ops::SignatureElement* left = packSignature(
            elements, entry.stage, kind, target, options.packOptimized ? Packing::Optimized : Packing::PrefixStable))
      diagnostics.error(entry.loc, "'{}{}' does not fit in the registers of its signature", left->name,
                        left->semanticIndices.front());
  }
}

u32 dispatchedPayloadSize(Declarations& declarations, const ir::Body& body) {
  const auto dispatch = std::ranges::find(body.insts, ir::Op::DispatchMesh, &ir::Inst::op);
  if (dispatch == body.insts.end())
    return 0;
  const ir::Object& payload = declarations.source().objects[body.operandsOf(*dispatch).back().index()];
  return static_cast<u32>(dxil::DataLayout(declarations.module()).allocSize(declarations.typeOf(payload)));
}

} // namespace

dxil::EntryPoint describeEntryPoint(Declarations& declarations, const ir::EntryPoint& source, const Options& options,
                                    Diagnostics& diagnostics) {
  const ir::Module& module = declarations.source();
  const bool inLibrary = module.target.stage == Stage::Library;
  dxil::EntryPoint entry{source.properties, declarations.function(source.function),
                         inLibrary ? module[source.function].name : source.name, source.signatures};
  entry.loc = source.loc;
  if (source.patchConstantFunction != ir::FunctionId::None)
    entry.patchConstantFunction = declarations.function(source.patchConstantFunction);
  if (entry.stage == Stage::Amplification)
    entry.payloadSize = dispatchedPayloadSize(declarations, module[source.function].body);
  if (entry.stage == Stage::Compute)
    return entry;
  if (!source.isPacked)
    layOutSignatures(entry, module.target, options, diagnostics);
  for (const ir::FunctionId function : {source.function, source.patchConstantFunction}) {
    if (function != ir::FunctionId::None && !inLibrary)
      markSignatureUses(module, module[function].body, entry.signatures);
  }
  return entry;
}

dxil::FunctionAnnotation describeFunction(Declarations& declarations, ir::FunctionId id, const Options& options) {
  const ir::Module& source = declarations.source();
  const auto entry = std::ranges::find_if(source.entryPoints, [id](const ir::EntryPoint& candidate) {
    return candidate.function == id || candidate.patchConstantFunction == id;
  });
  const bool isEntry = entry != source.entryPoints.end();
  dxil::FunctionAnnotation annotation{declarations.function(id), {dxil::ParameterQualifier::Out}};

  SmallVector<dxil::Attribute> attributes;
  for (const ir::Parameter& parameter : source[id].parameters) {
    // What follows a shader's payload is the hit's attributes, which are only read.
    const bool isAttributes = isEntry && &parameter != &source[id].parameters.front();
    const bool isReference =
        parameter.object != ir::ObjectId::None && parameter.passing < ir::Parameter::Copy && !isAttributes;
    const u32 slot = dxil::Attribute::ofFirstParameter + static_cast<u32>(annotation.parameters.size());
    if (isReference)
      attributes.push_back({dxil::AttributeKind::NoAlias, slot});
    if (parameter.passing == ir::Parameter::ResultAddress)
      attributes.push_back({dxil::AttributeKind::StructReturn, slot});
    if (parameter.passing != ir::Parameter::ResultCopy)
      annotation.parameters.push_back({isReference ? dxil::ParameterQualifier::Inout : dxil::ParameterQualifier::In});
  }
  if (source[id].noInline)
    attributes.push_back({dxil::AttributeKind::NoInline});
  if (source.target.stage == Stage::Library)
    attributes.push_back({dxil::AttributeKind::NoUnwind});
  if (options.denormals) {
    constexpr std::string_view modes[] = {"any", "preserve", "ftz"};
    attributes.push_back({.key = "fp32-denorm-mode", .text = modes[static_cast<u32>(*options.denormals)]});
  } else if (isEntry && !entry->denormalMode.empty()) {
    attributes.push_back({.key = "fp32-denorm-mode", .text = entry->denormalMode});
  }
  if (isEntry && entry->waveOpsIncludeHelperLanes)
    attributes.push_back({.key = "waveops-include-helper-lanes"});

  dxil::Function& function = declarations.module().function(annotation.function);
  function.attributes = declarations.module().attributes(asSpan(attributes));
  if (!isEntry && !std::ranges::binary_search(source.exports, id))
    function.linkage = dxil::Linkage::Internal;
  return annotation;
}

} // namespace dxilc::emit
