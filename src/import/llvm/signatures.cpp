#include "import/llvm/signatures.h"

#include "import/llvm/reflection.h"
#include "import/llvm/unsupported.h"
#include "ops/semantics.h"

#include <llvm/IR/Instructions.h>

namespace dxilc::llvm_import {
namespace {

using ops::SemanticKind;
using ops::SignatureElement;

constexpr u32 mostRows = 32;
constexpr std::string_view plainSemantic = "TEXCOORD";

SignatureElement shapeOfElement(const Call& call, llvm::Type* type) {
  const Stage stage = call.context.entry.properties.stage;
  if (stage != Stage::Vertex && stage != Stage::Pixel)
    fail("only vertex and pixel shaders can have signatures");
  if (call.constant(2) != 0 || call.constant(3) != 0)
    fail("an element of a signature must be moved whole");
  const Leaves leaves = call.context.shapes.of(type).leaves;
  while (type->isArrayTy())
    type = type->getArrayElementType();
  const u32 columns = laneCountOf(type);
  if (type->isStructTy() || leaves.empty() || !leaves[0].isNumber() || columns > 4 ||
      leaves.size() / columns > mostRows)
    fail("an element of a signature cannot have this type");
  return {.type = componentTypeOf(call.context.shapes.holderOf(leaves[0]), true),
          .rows = static_cast<u32>(leaves.size() / columns),
          .columns = static_cast<u8>(columns)};
}

u32 nextIndexOf(const std::vector<SignatureElement>& elements, std::string_view name) {
  u32 next = 0;
  for (const SignatureElement& element : elements)
    if (element.name == name)
      next = std::max(next, element.semanticIndices.back() + 1);
  return next;
}

/// Returns its ID.
Value addElement(Context& context, ops::SignatureKind signature, SignatureElement element, u32 firstIndex) {
  using enum ops::Interpretation;
  const Stage stage = context.entry.properties.stage;
  element.kind = ops::semanticKindOf(element.name);
  const ops::Interpretation meaning =
      element.kind == SemanticKind::Invalid
          ? NotAllowed
          : ops::interpret(element.kind, ops::signaturePointOf(stage, signature), context.target().shaderModel);
  if (!ops::isPacked(meaning))
    fail("the semantic '{}' is not supported here", element.name);
  if (meaning == Arbitrary)
    element.kind = SemanticKind::Arbitrary;
  const bool isFloat = element.type == ops::ComponentType::F32 || element.type == ops::ComponentType::F16;
  if (!isFloat && element.kind != SemanticKind::Arbitrary && meaning != Target)
    element.type = ops::ComponentType::U32;
  if ((stage == Stage::Pixel) == (signature == ops::SignatureKind::Input))
    element.interpolation = element.kind == SemanticKind::Position ? ops::Interpolation::LinearNoperspective
                            : isFloat                              ? ops::Interpolation::Linear
                                                                   : ops::Interpolation::Constant;
  for (u32 row = 0; row < element.rows; ++row)
    element.semanticIndices.push_back(firstIndex + row);
  std::vector<SignatureElement>& elements = ops::elementsOf(context.entry.signatures, signature);
  elements.push_back(std::move(element));
  return context.builder.int32(static_cast<u32>(elements.size() - 1));
}

} // namespace

Values loadInput(const Call& call) {
  Context& context = call.context;
  ir::Builder& builder = context.builder;
  SignatureElement element = shapeOfElement(call, call.source.getType());
  const llvm::StringRef semantic = call.source.getName(), name = semantic.rtrim("0123456789");
  u32 index = 0;
  if (name.empty() || semantic.substr(name.size()).getAsInteger(10, index))
    fail("the result must be named after its semantic and index, as in %TEXCOORD0");
  element.name = builder.module().arena.save(name);
  const Value id = addElement(context, ops::SignatureKind::Input, element, index);
  const Leaves leaves = context.shapes.of(call.source.getType()).leaves;
  return context.concatenate(leaves.size(), [&](u32 i) {
    const Value value =
        context.operation(Op::LoadInput, context.shapes.holderOf(leaves[i]),
                          {id, builder.int32(i / element.columns), builder.int8(static_cast<u8>(i % element.columns)),
                           builder.undef(Scalar::I32)});
    return context.integers.masked(leaves[i].bits, value).parts;
  });
}

Values storeOutput(const Call& call) {
  Context& context = call.context;
  ir::Builder& builder = context.builder;
  const std::vector<SignatureElement>& earlier = context.entry.signatures.output;
  SignatureElement element = shapeOfElement(call, call.source.getArgOperand(5)->getType());
  const std::string_view position = ops::systemValueName(SemanticKind::Position);
  const bool isFloat4 = element.type == ops::ComponentType::F32 && element.rows == 1 && element.columns == 4;
  element.name = context.entry.properties.stage == Stage::Pixel    ? ops::systemValueName(SemanticKind::Target)
                 : isFloat4 && nextIndexOf(earlier, position) == 0 ? position
                                                                   : plainSemantic;
  const Value id = addElement(context, ops::SignatureKind::Output, element, nextIndexOf(earlier, element.name));
  const Values parts = call.argument(5);
  for (u32 i = 0; i < parts.size(); ++i)
    context.operation(
        Op::StoreOutput, builder.typeOf(parts[i]),
        {id, builder.int32(i / element.columns), builder.int8(static_cast<u8>(i % element.columns)), parts[i]});
  return {};
}

} // namespace dxilc::llvm_import
