#include "import/llvm/signatures.h"

#include "import/llvm/entry_points.h"
#include "import/llvm/metadata.h"
#include "import/llvm/reflection.h"
#include "ops/semantics.h"

#include <llvm/IR/Instructions.h>

namespace dxilc::llvm_import {
namespace {

using ops::SemanticKind;
using ops::SignatureElement;
using ops::SignatureKind;

constexpr u32 mostRows = 32;

std::string_view wordFor(SignatureKind signature) { return signature == SignatureKind::Input ? "input" : "output"; }

std::span<const std::string> givenSemantics(const Context& context, SignatureKind signature) {
  return signature == SignatureKind::Input ? context.semantics.inputs : context.semantics.outputs;
}

/// Gives the element its kind, and what its semantic decides of its type and interpolation.
void addElement(ir::EntryPoint& entry, SignatureKind signature, SignatureElement element, const Target& target) {
  using enum ops::Interpretation;
  const Stage stage = entry.properties.stage;
  if (!hasSignatures(entry))
    fail("only vertex and pixel shaders can have signatures");
  element.kind = ops::semanticKindOf(element.name);
  const ops::Interpretation meaning =
      element.kind == SemanticKind::Invalid
          ? NotAllowed
          : ops::interpret(element.kind, ops::signaturePointOf(stage, signature), target.shaderModel);
  if (!ops::isPacked(meaning) && meaning != NotPacked)
    fail("the semantic '{}' is not supported for an {} of this stage", element.name, wordFor(signature));
  if (meaning == Arbitrary)
    element.kind = SemanticKind::Arbitrary;
  const bool isFloat = element.type == ops::ComponentType::F32 || element.type == ops::ComponentType::F16;
  if (!isFloat && element.kind != SemanticKind::Arbitrary && meaning != Target)
    element.type = ops::ComponentType::U32;
  if ((stage == Stage::Pixel) == (signature == SignatureKind::Input) &&
      element.interpolation == ops::Interpolation::Undefined)
    element.interpolation = element.kind == SemanticKind::Position ? ops::Interpolation::LinearNoperspective
                            : isFloat                              ? ops::Interpolation::Linear
                                                                   : ops::Interpolation::Constant;
  ops::elementsOf(entry.signatures, signature).push_back(std::move(element));
}

/// The registers and masks that follow are left to `emit`.
SignatureElement readElement(NodeReader node, size_t id, Arena& arena) {
  const bool isInOrder = node.integer() == id;
  SignatureElement element{.name = arena.save(node.text())};
  const u32 type = node.integer();
  node.skip();
  for (NodeReader indices = node.node(); !indices.isDone();)
    element.semanticIndices.push_back(indices.integer());
  const u32 interpolation = node.integer(), rows = node.integer(), columns = node.integer();
  if (!isInOrder || type - 1 >= static_cast<u32>(ops::ComponentType::F32) ||
      interpolation >= static_cast<u32>(ops::Interpolation::Invalid) || rows - 1 >= mostRows || columns - 1 >= 4 ||
      rows != element.semanticIndices.size())
    fail("the element '{}' of !dx.semantic.signatures is not valid", element.name);
  element.type = static_cast<ops::ComponentType>(type);
  element.interpolation = static_cast<ops::Interpolation>(interpolation);
  element.rows = rows;
  element.columns = static_cast<u8>(columns);
  return element;
}

/// The rows and columns that a value of the type fills.
SignatureElement shapeOfElement(Shapes& shapes, llvm::Type* type) {
  const Leaves leaves = shapes.of(type).leaves;
  while (type->isArrayTy())
    type = type->getArrayElementType();
  const u32 columns = laneCountOf(type);
  if (type->isStructTy() || leaves.empty() || !leaves[0].isNumber() || leaves[0].bits > 32 || columns > 4 ||
      leaves.size() / columns > mostRows)
    fail("an element of a signature cannot have this type");
  return {.type = componentTypeOf(shapes.holderOf(leaves[0]), true),
          .rows = static_cast<u32>(leaves.size() / columns),
          .columns = static_cast<u8>(columns)};
}

/// Returns its ID.
u32 addWholeElement(const Call& call, SignatureKind signature, SignatureElement element) {
  Context& context = call.context;
  const u32 id = static_cast<u32>(ops::elementsOf(context.entry.signatures, signature).size());
  const std::span<const std::string> given = givenSemantics(context, signature);
  const llvm::StringRef semantic = id < given.size() ? given[id] : given.empty() ? call.source.getName() : "";
  const llvm::StringRef name = semantic.rtrim("0123456789"), digits = semantic.substr(name.size());
  const auto isInName = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  u32 index = 0;
  const bool isValid = !name.empty() && !llvm::isDigit(name.front()) && llvm::all_of(name, isInName) &&
                       (digits.empty() ? id < given.size() : !digits.getAsInteger(10, index));
  if (!isValid && id < given.size())
    fail("'{}' is not a semantic", given[id]);
  if (!isValid)
    fail("{0} {1} has no semantic in the IR; name every {0} in order, as in -{0}-semantics {2}", wordFor(signature),
         id + 1,
         context.entry.properties.stage == Stage::Pixel && signature == SignatureKind::Output
             ? "SV_Target0,SV_Target1"
             : "SV_Position,TEXCOORD0");
  element.name = context.builder.module().arena.save(name);
  for (u32 row = 0; row < element.rows; ++row)
    element.semanticIndices.push_back(index + row);
  addElement(context.entry, signature, std::move(element), context.target());
  return id;
}

/// The cells of a signature that a call moves. After an opcode, it gives their element, first row and first column.
class Cells {
public:
  Cells(const Call& call, SignatureKind signature, llvm::Type* type) : builder_(call.context.builder) {
    const SignatureElement shape = shapeOfElement(call.context.shapes, type);
    columns_ = shape.columns;
    row_ = call.context.integers.resize(call.integer(2), 32).value();
    firstColumn_ = call.constant(3);
    if (!call.context.semantics.areDeclared && (row_ != builder_.int32(0) || firstColumn_ != 0))
      fail("an element of a signature must be moved whole");
    const u64 id = call.context.semantics.areDeclared ? call.constant(1) : addWholeElement(call, signature, shape);
    const std::vector<SignatureElement>& elements = ops::elementsOf(call.context.entry.signatures, signature);
    if (id >= elements.size() || firstColumn_ + columns_ > elements[id].columns || shape.rows > elements[id].rows)
      fail("the signature has no such element, row or column");
    id_ = builder_.int32(static_cast<u32>(id));
  }

  /// Of the load or store of one cell.
  std::array<Value, 4> operandsAt(u32 cell, Value last) const {
    return {id_, addScaled(builder_, row_, builder_.int32(cell / columns_), 1),
            builder_.int8(static_cast<u8>(firstColumn_ + cell % columns_)), last};
  }

private:
  ir::Builder& builder_;
  Value id_, row_;
  u64 firstColumn_;
  u32 columns_;
};

} // namespace

bool readSignatures(const llvm::Function& function, ir::EntryPoint& entry, ir::Module& module) {
  std::optional<NodeReader> lists = NodeReader::about(function, "dx.semantic.signatures");
  if (!lists)
    return false;
  for (const SignatureKind signature : {SignatureKind::Input, SignatureKind::Output}) {
    NodeReader list = lists->optionalNode();
    for (size_t id = 0; !list.isDone(); ++id)
      addElement(entry, signature, readElement(list.node(), id, module.arena), module.target);
  }
  return true;
}

Values loadInput(const Call& call) {
  Context& context = call.context;
  const Cells cells(call, SignatureKind::Input, call.source.getType());
  const Leaves leaves = context.shapes.of(call.source.getType()).leaves;
  return context.concatenate(leaves.size(), [&](u32 i) {
    const Value value = context.operation(Op::LoadInput, context.shapes.holderOf(leaves[i]),
                                          cells.operandsAt(i, context.builder.undef(Scalar::I32)));
    return context.integers.masked(leaves[i].bits, value).parts;
  });
}

Values storeOutput(const Call& call) {
  const Cells cells(call, SignatureKind::Output, call.typeOf(5));
  const Values parts = call.argument(5);
  for (u32 i = 0; i < parts.size(); ++i)
    call.context.operation(Op::StoreOutput, call.context.builder.typeOf(parts[i]),
                           cells.operandsAt(i, call.context.frozen(parts[i])));
  return {};
}

void checkSemanticCounts(const Context& context) {
  for (const SignatureKind signature : {SignatureKind::Input, SignatureKind::Output}) {
    const size_t given = givenSemantics(context, signature).size();
    const size_t unnamed =
        context.semantics.areDeclared ? 0 : ops::elementsOf(context.entry.signatures, signature).size();
    if (given > unnamed)
      fail("in function '{0}': -{1}-semantics gives {2}, but the IR leaves {3} to be named", context.entry.name,
           wordFor(signature), given, unnamed);
  }
}

} // namespace dxilc::llvm_import
