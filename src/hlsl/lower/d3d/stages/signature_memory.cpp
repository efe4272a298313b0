#include "hlsl/lower/d3d/stages/signature_memory.h"

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/sema/layout.h"

namespace dxilc::lower::d3d {
namespace {

/// DXIL passes a bool as an i32.
Scalar scalarInSignature(Scalar scalar) { return scalar == Scalar::Bool ? Scalar::UInt : scalar; }

[[noreturn]] void refuseReadOfOutput(const Context& context) {
  context.fail("the outputs of a mesh shader cannot be read");
}

/// A component or row of an output that is chosen at run time. Columns must be constants, so each has a branch.
class BranchingPlace final : public Place {
public:
  BranchingPlace(const Type* partType, const Place* whole, Value index)
      : Place(partType, *whole), whole_(whole), index_(index) {}

  const Place* element(Context& context, Value index) const override {
    if (index.isConstant())
      return Place::element(context, index);
    return context.arena.make<BranchingPlace>(elementType(context, type), this, index);
  }

  void read(Context& context, Components, std::span<Value>) const override { refuseReadOfOutput(context); }

  void write(Context& context, Components components, Values values) const override {
    ir::Builder& builder = context.builder;
    builder.beginSwitch(index_);
    for (u32 i = 0; i < whole_->type->components() / type->components(); ++i) {
      const Value label = builder.int32(i);
      builder.beginCase({&label, 1});
      whole_->element(context, label)->write(context, components, values);
    }
    builder.end();
  }

private:
  const Place* whole_;
  Value index_;
};

class SignaturePlace final : public Place {
public:
  SignaturePlace(const Type* wholeType, const Element* elements, Op access, bool awaitsVertex)
      : Place(wholeType), elements_(elements), access_(access), awaitsVertex_(awaitsVertex) {
    isImmutable = access == Op::LoadInput || access == Op::LoadOutputControlPoint || access == Op::LoadPatchConstant;
    // With a root, an output is passed to functions as it is. A copy would write the vertices of other threads.
    root = isImmutable ? nullptr : elements;
  }
  SignaturePlace(const Type* partType, const SignaturePlace& whole) : SignaturePlace(whole) { type = partType; }

  const Place* member(Context& context, u32 position) const override {
    const Member& member = context.shapes.members(type)[position];
    auto* part = context.arena.make<SignaturePlace>(member.type, *this);
    part->elements_ += member.firstLeafField;
    return part;
  }

  const Place* element(Context& context, Value index) const override {
    if (!type->is(TypeKind::Array))
      return isImmutable || index.isConstant()
                 ? Place::element(context, index)
                 : context.arena.make<BranchingPlace>(elementType(context, type), this, index);
    auto* part = context.arena.make<SignaturePlace>(type->element, *this);
    if (std::exchange(part->awaitsVertex_, false))
      part->vertex_ = index;
    else
      part->index_ = index_.times(type->count).plus(context, index);
    return part;
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    if (!isImmutable)
      refuseReadOfOutput(context);
    const Scalar passed = scalarInSignature(type->scalar);
    for (size_t i = 0; i < components.size(); ++i) {
      if (!elements_->values.empty()) {
        values[i] = elements_->values[components[i]];
        continue;
      }
      Address operands = addressOf(context, components[i]);
      if (access_ != Op::LoadPatchConstant)
        operands.push_back(vertex_ ? vertex_ : context.builder.undef(ir::Scalar::I32));
      const Value value = context.builder.dxil(access_, context.irType(passed), asSpan(operands));
      values[i] = convert(context, value, passed, type->scalar);
    }
  }

  void write(Context& context, Components components, Values values) const override {
    if (isImmutable)
      return Place::write(context, components, values);
    if (elements_->isPrecise)
      markPrecise(context, values);
    const Scalar passed = scalarInSignature(type->scalar);
    for (size_t i = 0; i < components.size(); ++i) {
      Address operands = addressOf(context, components[i]);
      operands.push_back(convert(context, values[i], type->scalar, passed));
      if (vertex_)
        operands.push_back(vertex_);
      context.builder.dxil(access_, context.irType(passed), asSpan(operands));
    }
  }

private:
  using Address = SmallVector<Value, 5>;

  /// The element, the row and the column.
  Address addressOf(Context& context, u32 component) const {
    ir::Builder& builder = context.builder;
    const u32 major = component / type->columns, minor = component % type->columns;
    const bool isTransposed = type->is(TypeKind::Matrix) && !context.program.isRowMajor(type);
    const LinearIndex row = index_.times(sema::vectorCountOf(context.program, type)).plus(isTransposed ? minor : major);
    const Value column = builder.int8(static_cast<u8>(isTransposed ? major : minor));
    if (elements_->isSplit)
      return {builder.int32(elements_->id + row.offset), builder.int32(0), column};
    return {builder.int32(elements_->id), row.value(context), column};
  }

  const Element* elements_;
  Op access_;
  bool awaitsVertex_;
  Value vertex_;
  /// Counts values of the place's own type.
  LinearIndex index_;
};

class IndicesPlace final : public Place {
public:
  IndicesPlace(const Type* placeType, Value primitive) : Place(placeType), primitive_(primitive) {}

  const Place* element(Context& context, Value index) const override {
    if (primitive_)
      return Place::element(context, index);
    return context.arena.make<IndicesPlace>(type->element, index);
  }

  void read(Context& context, Components, std::span<Value>) const override { refuseReadOfOutput(context); }

  void write(Context& context, Components components, Values values) const override {
    if (components.size() != type->components())
      context.fail("the indices of a primitive must be written all at once");
    const Value zero = context.builder.int32(0);
    std::array operands{primitive_, zero, zero, zero};
    for (size_t i = 0; i < components.size(); ++i)
      operands[1 + components[i]] = values[i];
    context.builder.dxil(Op::EmitIndices, {}, operands);
  }

private:
  Value primitive_;
};

Op accessOf(const sema::Port& port) {
  using enum ops::SignaturePoint;
  switch (port.point) {
  case PatchConstantOut: return Op::StorePatchConstant;
  case DomainIn: return Op::LoadPatchConstant;
  case MeshOut: return Op::StoreVertexOutput;
  case MeshPrimitiveOut: return Op::StorePrimitiveOutput;
  case HullPointOut: return port.role == sema::PortRole::Patch ? Op::LoadOutputControlPoint : Op::StoreOutput;
  default: return sema::signatureAt(port.point) == ops::SignatureKind::Output ? Op::StoreOutput : Op::LoadInput;
  }
}

void readAhead(Context& context, const Place* place, Element* elements) {
  if (place->type->isNumeric()) {
    elements->values = place->load(context);
  } else if (place->type->is(TypeKind::Struct)) {
    const std::span<const Member> members = context.shapes.members(place->type);
    for (u32 i = 0; i < members.size(); ++i)
      if (context.shapes.slots(members[i].type) != 0)
        readAhead(context, place->member(context, i), elements + members[i].firstLeafField);
  }
}

} // namespace

const Place* placeOfPort(Context& context, SignatureBuilder& signatures, const sema::Port& port, const Type* type) {
  const std::span<Element> elements = signatures.declare(context, port);
  const Place* place = context.arena.make<SignaturePlace>(type, elements.data(), accessOf(port), type != port.type);
  if (place->isImmutable)
    readAhead(context, place, elements.data());
  return place;
}

const Place* placeOfIndices(Context& context, const Type* type) {
  auto* place = context.arena.make<IndicesPlace>(type, Value());
  place->root = place;
  return place;
}

} // namespace dxilc::lower::d3d
