// The rules of linear algebra.

#include "dxil/module/names.h"
#include "dxil/validate/checks.h"
#include "dxil/validate/handles.h"

#include <algorithm>

namespace dxilc::validate {
namespace {

using ops::MatrixLayout;
using ops::MatrixScope;
using ops::MatrixUse;

std::string_view spellUse(MatrixUse use) {
  static constexpr std::string_view names[] = {"A", "B", "Accumulator"};
  return dxil::nameIn(names, use);
}

std::string_view spellScope(MatrixScope scope) {
  static constexpr std::string_view names[] = {"Thread", "Wave", "ThreadGroup"};
  return dxil::nameIn(names, scope);
}

/// One of a call's matrices.
struct MatrixOperand : ops::MatrixType {
  /// "result", or the name of the parameter.
  std::string_view name;
  TypeId type = TypeId::None;
};

class MatrixCallChecker {
public:
  explicit MatrixCallChecker(const OpCall& call) : call_(call), name_(call.info.name) {}

  void check() {
    using enum ops::Opcode;
    call_.requireDefined(0, call_.info.parameters.size());
    if (!findMatrices())
      return;
    switch (call_.op) {
    case LinAlgFillMatrix:
    case LinAlgMatrixLength:
    case LinAlgMatrixGetCoordinate:
    case LinAlgMatrixGetElement:
    case LinAlgMatrixSetElement: return requireSharedScopes();
    case LinAlgCopyConvertMatrix: return checkConversion(matrices_[0], matrices_[1]);
    case LinAlgMatrixAccumulate: return checkSum(matrices_[0], matrices_[1], matrices_[2]);
    case LinAlgMatrixMultiply: return checkProduct(Rule::InstrLinAlgMatrixScopeMustMatch3);
    case LinAlgMatrixMultiplyAccumulate: return checkProduct(Rule::InstrLinAlgMatrixScopeMustMatch4);
    case LinAlgMatVecMulAdd: checkBias(matrices_[0]); [[fallthrough]];
    case LinAlgMatVecMul: return checkVectorProduct(matrices_[0]);
    case LinAlgMatrixLoadFromDescriptor: return checkLoad(matrices_[0]);
    case LinAlgMatrixStoreToDescriptor: return checkStore();
    case LinAlgMatrixAccumulateToDescriptor: return checkAccumulation(matrices_[0]);
    default: return;
    }
  }

private:
  // The matrices, each by itself

  /// False if the metadata does not describe them all.
  bool findMatrices() {
    bool isKnown = call_.info.result != ops::Type::Matrix || addMatrix("result", call_.instruction.type);
    for (size_t position = 0; position < call_.info.parameters.size(); ++position)
      if (call_.info.parameters[position].type == ops::Type::Matrix)
        isKnown &= addMatrix(call_.parameterName(position), call_.typeOf(call_.argument(position)));
    return isKnown;
  }

  bool addMatrix(std::string_view name, TypeId type) {
    const auto found = call_.context.matrices.find(type);
    if (found == call_.context.matrices.end()) {
      call_.fail(Rule::InstrLinAlgMetadataMissing, "!dx.targetTypes does not describe {}", call_.context.spell(type));
      return false;
    }
    const MatrixOperand& matrix = matrices_.emplace_back(MatrixOperand{found->second, name, type});
    checkDepth(matrix);
    checkComponent(static_cast<u64>(matrix.component), name);
    return true;
  }

  /// K is the extent that a product sums over.
  void checkDepth(const MatrixOperand& matrix) const {
    const u32 depth = matrix.use == MatrixUse::A ? matrix.columns : matrix.rows;
    const auto [least, most] = matrix.scope == MatrixScope::ThreadGroup ? std::pair(1U, 1024U) : std::pair(4U, 128U);
    if (matrix.use != MatrixUse::Accumulator && (depth < least || depth > most))
      call_.fail(Rule::InstrLinAlgIllegalKDim, "'{}' of {} has a K of {}, but with its scope K must be from {} to {}",
                 matrix.name, name_, depth, least, most);
  }

  /// Gives Invalid for a type that is not allowed.
  ops::ComponentType checkComponent(u64 number, std::string_view name) const {
    const auto type = static_cast<ops::ComponentType>(std::min<u64>(number, 255));
    if (isMatrixComponent(type))
      return type;
    call_.fail(Rule::InstrLinAlgIllegalComponentType, "'{}' of {} cannot have the component type {}", name, name_,
               number);
    return ops::ComponentType::Invalid;
  }

  void requireUse(const MatrixOperand& matrix, MatrixUse use) const {
    if (matrix.use != use)
      call_.fail(Rule::InstrLinAlgMatrixUseMismatch, "'{}' of {} must have the use {}, not {}", matrix.name, name_,
                 spellUse(use), spellUse(matrix.use));
  }

  static bool isShared(const MatrixOperand& matrix) {
    return matrix.scope == MatrixScope::Wave || matrix.scope == MatrixScope::ThreadGroup;
  }

  void requireSharedScopes() const {
    for (const MatrixOperand& matrix : matrices_)
      if (!isShared(matrix))
        call_.fail(Rule::InstrLinAlgMatrixScopeMismatch2, "'{}' of {} must have the scope Wave or ThreadGroup, not {}",
                   matrix.name, name_, spellScope(matrix.scope));
  }

  // Arithmetic

  void requireOneScope(Rule rule) const {
    requireSharedScopes();
    for (const MatrixOperand& matrix : matrices_)
      if (matrix.scope != matrices_[0].scope)
        return call_.fail(rule, "the matrices of {} must have one scope, not {} and {}", name_,
                          spellScope(matrices_[0].scope), spellScope(matrix.scope));
  }

  void requireExtents(Rule rule, const MatrixOperand& matrix, u32 rows, u32 columns) const {
    if (matrix.rows != rows || matrix.columns != columns)
      call_.fail(rule, "'{}' of {} must be {}x{}, not {}x{}", matrix.name, name_, rows, columns, matrix.rows,
                 matrix.columns);
  }

  void checkConversion(const MatrixOperand& result, const MatrixOperand& source) const {
    const bool transposes = call_.requireConstant(1) == 1U;
    requireOneScope(Rule::InstrLinAlgMatrix2PartsMustMatch);
    requireExtents(Rule::InstrLinAlgMatrix2PartsMustMatch, result, transposes ? source.columns : source.rows,
                   transposes ? source.rows : source.columns);
  }

  void checkSum(const MatrixOperand& result, const MatrixOperand& left, const MatrixOperand& right) const {
    if (result.type != left.type)
      call_.fail(Rule::InstrLinAlgMatrixNotExactMatch, "the result of {} must have the type of '{}'", name_, left.name);
    requireUse(result, MatrixUse::Accumulator);
    if (right.use != MatrixUse::A && right.use != MatrixUse::B)
      call_.fail(Rule::InstrLinAlgMatrixUseMismatch2, "'{}' of {} must have the use A or B, not {}", right.name, name_,
                 spellUse(right.use));
    requireOneScope(Rule::InstrLinAlgMatrix2PartsMustMatch);
    requireExtents(Rule::InstrLinAlgMatrix2PartsMustMatch, right, result.rows, result.columns);
  }

  void checkProduct(Rule ruleOfScopes) const {
    const MatrixOperand &a = matrices_[1], &b = matrices_[2];
    requireUse(a, MatrixUse::A);
    requireUse(b, MatrixUse::B);
    requireOneScope(ruleOfScopes);
    if (a.columns != b.rows)
      call_.fail(Rule::InstrLinAlgMatrixMatrixKDimMustMatch, "a {}x{} matrix cannot be multiplied by a {}x{} matrix",
                 a.rows, a.columns, b.rows, b.columns);
    for (const MatrixOperand& sum : matrices_) {
      if (&sum == &a || &sum == &b)
        continue;
      requireUse(sum, MatrixUse::Accumulator);
      requireExtents(Rule::InstrLinAlgMatrixMatrixResDimMustMatch, sum, a.rows, b.columns);
    }
  }

  const dxil::Type& vectorAt(size_t position) const { return call_.module[call_.typeOf(call_.argument(position))]; }

  void requireLanes(Rule rule, std::string_view name, const dxil::Type& vector, u64 lanes) const {
    if (vector.count != lanes)
      call_.fail(rule, "'{}' of {} must have {} components to suit the matrix, not {}", name, name_, lanes,
                 vector.count);
  }

  void checkVectorProduct(const MatrixOperand& matrix) const {
    if (matrix.scope != MatrixScope::Thread)
      call_.fail(Rule::InstrLinAlgMatrixScopeMismatch, "only a matrix with the scope Thread can multiply a vector");
    requireUse(matrix, MatrixUse::A);
    if (const std::optional<u64> interpretation = call_.requireConstant(3)) {
      const u64 perLane = componentsPerLane(checkComponent(*interpretation, call_.parameterName(2)));
      requireLanes(Rule::InstrLinAlgMatrixDimKVecKMismatch, call_.parameterName(2), vectorAt(2),
                   (matrix.columns + perLane - 1) / perLane);
    }
    const dxil::Type& result = call_.module[call_.instruction.type];
    requireLanes(Rule::InstrLinAlgMatrixDimVectorMismatch, "result", result, matrix.rows);
    if (call_.requireConstant(1) == 0U && call_.module[result.element].isFloatingPoint())
      call_.fail(Rule::InstrLinAlgMatrixUnsignedFloatTypeNotAllowed, "a floating-point result of {} must be signed",
                 name_);
  }

  void checkBias(const MatrixOperand& matrix) const {
    requireLanes(Rule::InstrLinAlgMatrixDimVectorMismatch, call_.parameterName(4), vectorAt(4), matrix.rows);
    if (vectorAt(4).element != call_.module[call_.instruction.type].element)
      call_.fail(Rule::InstrLinAlgMatrixOutputBiasVecMismatch, "the bias of {} must have the scalar type of its result",
                 name_);
  }

  // Buffers. The last operands are a handle, an offset, a stride, a layout and an alignment.

  size_t handlePosition() const { return call_.info.parameters.size() - 5; }

  static bool isOneOf(u64 layout, MatrixLayout first, MatrixLayout second) {
    return layout == static_cast<u64>(first) || layout == static_cast<u64>(second);
  }
  static bool hasStride(u64 layout) { return isOneOf(layout, MatrixLayout::RowMajor, MatrixLayout::ColumnMajor); }

  /// Also checks the alignment.
  std::optional<u64> layoutInBuffer() const {
    const std::optional<u64> alignment = call_.requireConstant(handlePosition() + 4);
    if (alignment == 0U)
      call_.fail(Rule::InstrParamMinimumValue, "the alignment of {} cannot be 0", name_);
    else if (alignment.value_or(0) % 128 != 0)
      call_.fail(Rule::InstrParamMultiple, "the alignment is {}, but must be a multiple of 128", *alignment);
    return call_.requireConstant(handlePosition() + 3);
  }

  void checkLayoutForScope(const MatrixOperand& matrix, u64 layout) const {
    if (hasStride(layout))
      return;
    if (isShared(matrix))
      call_.fail(Rule::InstrLinAlgMatrixScopeReqLayout2,
                 "a matrix with the scope {} needs the layout RowMajor or ColMajor", spellScope(matrix.scope));
    if (call_.requireConstant(handlePosition() + 2).value_or(0) != 0)
      call_.fail(Rule::InstrLinAlgMatrixLayoutReqStride, "with an optimal layout, the stride must be 0");
  }

  bool isRawBuffer(bool isUav) const {
    const ops::ResourceProperties buffer = propertiesOfHandle(call_.body, call_.argument(handlePosition()));
    return buffer.kind == ops::ResourceKind::RawBuffer && buffer.isUav == isUav;
  }

  void requireWritableBuffer() const {
    if (!isRawBuffer(true))
      call_.fail(Rule::InstrLinAlgMatrixRequiresRWBAB, "{} needs a RWByteAddressBuffer", name_);
  }

  void checkLoad(const MatrixOperand& matrix) const {
    if (const std::optional<u64> layout = layoutInBuffer())
      checkLayoutForScope(matrix, *layout);
    if (matrix.scope == MatrixScope::Thread && !isRawBuffer(false))
      call_.fail(Rule::InstrLinAlgMatrixLoadThreadRequiresBAB,
                 "a matrix with the scope Thread can only be loaded from a ByteAddressBuffer");
  }

  void checkStore() const {
    if (!hasStride(layoutInBuffer().value_or(0)))
      call_.fail(Rule::InstrLinAlgMatrixRequiresLayout2, "{} needs the layout RowMajor or ColMajor", name_);
    requireSharedScopes();
    requireWritableBuffer();
  }

  void checkAccumulation(const MatrixOperand& matrix) const {
    if (const std::optional<u64> layout = layoutInBuffer()) {
      checkLayoutForScope(matrix, *layout);
      if (matrix.scope == MatrixScope::Thread &&
          !isOneOf(*layout, MatrixLayout::OuterProductOptimal, MatrixLayout::OuterProductOptimalTranspose))
        call_.fail(Rule::InstrLinAlgMatrixScopeReqLayout2,
                   "a matrix with the scope Thread can only be added to one that is optimal for outer products");
    }
    requireUse(matrix, MatrixUse::Accumulator);
    requireWritableBuffer();
  }

  const OpCall& call_;
  std::string_view name_;
  /// The result, if it is a matrix, and then the operands that are.
  std::vector<MatrixOperand> matrices_;
};

} // namespace

void checkMatrixOp(const OpCall& call) { MatrixCallChecker(call).check(); }

} // namespace dxilc::validate
