#include "run/exec/error.h"
#include "run/exec/handlers.h"
#include "run/exec/races.h"
#include "run/exec/wave.h"

namespace dxilc::exec {
namespace {

using ops::MatrixLayout;
using ops::MatrixScope;
using ops::MatrixType;
using Quantities = std::vector<Quantity>;

/// Which elements of a matrix one thread holds.
struct Share {
  /// The threads of the scope, by their places in the group.
  u32 firstHolder;
  u32 holders;
  /// Among those.
  u32 holder;

  u32 lengthOf(const MatrixType& type) const { return (type.rows * type.columns + holders - 1 - holder) / holders; }
  u32 positionOf(u32 index) const { return holder + index * holders; }
};

/// Where the elements of a matrix are in memory. The optimal layouts are plain rows or columns, with no gaps.
struct Placement {
  Placement(const MatrixType& type, u64 offset, u64 stride, u64 layout) : start(offset), columns(type.columns) {
    const bool byColumns = layout % 2 != 0;
    const u64 size = sizeOf(scalarOf(type.component));
    if (layout > static_cast<u64>(MatrixLayout::ColumnMajor))
      stride = size * (byColumns ? type.rows : type.columns);
    rowStep = byColumns ? size : stride;
    columnStep = byColumns ? stride : size;
  }

  u64 byteOf(u32 position) const { return start + position / columns * rowStep + position % columns * columnStep; }

  u64 start;
  u32 columns;
  u64 rowStep;
  u64 columnStep;
};

/// One step, lane by lane.
class MatrixStep {
public:
  MatrixStep(Wave& wave, const Step& step)
      : wave_(wave), step_(step), call_(*wave.device.program.matrixCalls[step.immediate]),
        store_(wave.device.matrices) {}

  void offer() {
    for (u32 position = 0; position < call_.gathered; ++position) {
      store_.offered[position].resize(wave_.device.threadCount());
      for (const u32 lane : wave_.lanes()) {
        lane_ = lane;
        store_.offered[position][placeInGroup()] = fragment(position);
      }
    }
  }

  void run() {
    checkThatAllTakePart();
    for (u32 position = 0; position < call_.gathered; ++position)
      whole_[position] = gather(position);
    for (const u32 lane : wave_.lanes()) {
      lane_ = lane;
      runLane();
    }
  }

private:
  void runLane() {
    using enum ops::Opcode;
    switch (call_.opcode) {
    case LinAlgFillMatrix: return makeMatrix([&](u32, u32) { return numberAs(0, call_.result.matrix.component); });
    case LinAlgCopyConvertMatrix: return convertMatrix();
    case LinAlgMatrixAccumulate:
      return makeMatrix(
          [&](u32 index, u32) { return finishSum(call_.result.matrix.component, held(0, index) + held(1, index)); });
    case LinAlgMatrixMultiply:
    case LinAlgMatrixMultiplyAccumulate: return multiplyMatrices();
    case LinAlgMatrixOuterProduct: return multiplyOutwards();
    case LinAlgMatVecMul:
    case LinAlgMatVecMulAdd: return multiplyVector();
    case LinAlgConvert: return convertVector();
    case LinAlgMatrixLength: return give(0, {lengthOf(0)});
    case LinAlgMatrixGetCoordinate: return giveCoordinate();
    case LinAlgMatrixGetElement: return getElement();
    case LinAlgMatrixSetElement: return setElement();
    case LinAlgMatrixLoadFromDescriptor:
    case LinAlgMatrixLoadFromMemory: return loadMatrix();
    case LinAlgMatrixStoreToDescriptor:
    case LinAlgMatrixStoreToMemory: return storeMatrix();
    case LinAlgMatrixAccumulateToDescriptor: return accumulateMatrix(matrix(0).component, 2);
    case LinAlgMatrixAccumulateToMemory: return accumulateMatrix(interpretation(2), 3);
    case LinAlgVectorAccumulateToDescriptor: return accumulateVector();
    default: return give(0, {static_cast<u64>(ops::MatrixUse::A)}); // The layout of accumulators.
    }
  }

  // Operands and results

  Element operand(u32 position, u32 index = 0) const {
    const Register source = step_.in[call_.operands[position].first + index];
    return {wave_[source][lane_], hasLane(wave_.undefinedIn(source), lane_)};
  }
  const MatrixType& matrix(u32 position) const { return call_.operands[position].matrix; }

  ComponentType interpretation(u32 position) const {
    const auto type = static_cast<ComponentType>(std::min<u64>(operand(position).bits, 255));
    if (!isMatrixComponent(type))
      refuse("linear algebra has no component type {}", operand(position).bits);
    return type;
  }

  /// An integer takes the sign of what it becomes.
  Element numberAs(u32 position, ComponentType type, u32 index = 0) const {
    return convert(operand(position, index), componentOf(call_.operands[position].scalar, isUnsigned(type)), type);
  }

  /// The components of a vector, which may be packed.
  Quantities vectorAs(u32 position, ComponentType type) const {
    const u32 perLane = componentsPerLane(type), width = bitsOfComponent(type);
    Quantities components;
    for (u32 index = 0; index < call_.operands[position].count * perLane; ++index) {
      Element element = perLane == 1 ? numberAs(position, type, index) : operand(position, index / perLane);
      element.bits = element.bits >> index % perLane * width & lowBits(width);
      components.push_back(quantityOf(element, type));
    }
    return components;
  }

  void give(u32 index, Element element) const {
    const Register target = step_.out[index];
    wave_[target][lane_] = element.bits;
    const LaneMask others = wave_.undefinedIn(target) & ~laneBit(lane_);
    wave_.setUndefined(target, others | (element.undefined ? laneBit(lane_) : 0));
  }

  // Fragments

  u32 placeInGroup() const { return wave_.firstThread + lane_; }

  Share shareOf(const MatrixType& type) const {
    switch (type.scope) {
    case MatrixScope::Thread: return {placeInGroup(), 1, 0};
    case MatrixScope::Wave: return {wave_.firstThread, wave_.threadCount(), lane_};
    default: return {0, wave_.device.threadCount(), placeInGroup()};
    }
  }
  u32 lengthOf(u32 position) const { return shareOf(matrix(position)).lengthOf(matrix(position)); }

  Fragment fragment(u32 position) const { return {operand(position).bits, operand(position).undefined}; }
  Quantity held(u32 position, u32 index) const {
    return quantityOf(store_.at(fragment(position), index), matrix(position).component);
  }

  Quantities gather(u32 position) const {
    const MatrixType& type = matrix(position);
    const Share share = shareOf(type);
    Quantities all;
    for (u32 at = 0; at < type.rows * type.columns; ++at) {
      const Fragment offered = store_.offered[position][share.firstHolder + at % share.holders];
      all.push_back(quantityOf(store_.at(offered, at / share.holders), type.component));
    }
    return all;
  }

  /// `compute` takes an element's index in the fragment, and its position in the matrix.
  template <class Compute> void makeMatrix(Compute compute) {
    const Share share = shareOf(call_.result.matrix);
    scratch_.clear();
    for (u32 index = 0; index < share.lengthOf(call_.result.matrix); ++index)
      scratch_.push_back(compute(index, share.positionOf(index)));
    give(0, {store_.add(scratch_)});
  }

  void checkThatAllTakePart() const {
    using enum ops::Opcode;
    const bool isShared = std::max(call_.result.matrix.scope, matrix(0).scope) != MatrixScope::Thread;
    const bool isOwnBusiness = call_.opcode >= LinAlgMatrixLength && call_.opcode <= LinAlgMatrixSetElement;
    if (isShared && !isOwnBusiness && wave_.lanes().size() != wave_.threadCount())
      wave_.report(Hazard::Kind::DivergentBarrier, step_.origin, wave_.active(),
                   "only some threads reach an operation on a matrix that they share");
  }

  // Elements

  void giveCoordinate() const {
    const bool exists = operand(1).bits < lengthOf(0);
    const u32 position = shareOf(matrix(0)).positionOf(static_cast<u32>(operand(1).bits));
    give(0, {exists ? position / matrix(0).columns : ~0U, operand(1).undefined});
    give(1, {exists ? position % matrix(0).columns : ~0U, operand(1).undefined});
  }

  void getElement() const {
    const ComponentType from = matrix(0).component;
    const Element element = operand(1).bits < lengthOf(0) ? store_.at(fragment(0), operand(1).bits) : Element{};
    give(0, convert(element, from, componentOf(call_.result.scalar, isUnsigned(from))));
  }

  void setElement() {
    const ComponentType type = call_.result.matrix.component;
    makeMatrix([&](u32 index, u32) {
      return index == operand(1).bits ? numberAs(2, type)
                                      : convert(store_.at(fragment(0), index), matrix(0).component, type);
    });
  }

  // Arithmetic

  /// Undefined past the end, which only a call whose types do not fit can reach.
  static Quantity pick(const Quantities& all, u64 position) {
    return position < all.size() ? all[position] : Quantity{.undefined = true};
  }

  void convertMatrix() {
    const MatrixType& result = call_.result.matrix;
    makeMatrix([&](u32 index, u32 position) {
      const u32 row = position / result.columns, column = position % result.columns;
      return convertTo(result.component, call_.gathered ? pick(whole_[0], column * result.rows + row) : held(0, index));
    });
  }

  void multiplyMatrices() {
    const MatrixType& result = call_.result.matrix;
    const u64 depth = matrix(0).columns;
    makeMatrix([&](u32 index, u32 position) {
      const u32 row = position / result.columns, column = position % result.columns;
      Quantity sum = call_.opcode == ops::Opcode::LinAlgMatrixMultiply ? Quantity{} : held(2, index);
      for (u64 k = 0; k < depth; ++k)
        sum = sum + pick(whole_[0], row * depth + k) * pick(whole_[1], k * result.columns + column);
      return finishSum(result.component, sum);
    });
  }

  void multiplyOutwards() {
    const MatrixType& result = call_.result.matrix;
    const auto factor = [&](u32 position, u32 length) {
      const MatrixCall::Operand& vector = call_.operands[position];
      const bool isPacked = vector.count < length;
      return vectorAs(position, isPacked ? result.component : componentOf(vector.scalar, isUnsigned(result.component)));
    };
    const Quantities a = factor(0, result.rows), b = factor(1, result.columns);
    makeMatrix([&](u32, u32 position) {
      return finishSum(result.component, pick(a, position / result.columns) * pick(b, position % result.columns));
    });
  }

  void multiplyVector() const {
    const ComponentType type = componentOf(call_.result.scalar, operand(1).bits == 0);
    const Quantities input = vectorAs(2, interpretation(3));
    const bool hasBias = call_.opcode == ops::Opcode::LinAlgMatVecMulAdd;
    const Quantities bias = hasBias ? vectorAs(4, type) : Quantities(call_.result.count);
    for (u32 row = 0; row < call_.result.count; ++row) {
      Quantity sum = pick(bias, row);
      for (u32 k = 0; k < matrix(0).columns; ++k)
        sum = sum + held(0, row * matrix(0).columns + k) * pick(input, k);
      give(row, finishSum(type, sum));
    }
  }

  void convertVector() const {
    const ComponentType type = interpretation(2);
    const u32 perLane = componentsPerLane(type);
    Quantities input = vectorAs(0, interpretation(1));
    input.resize(size_t{call_.result.count} * perLane);
    for (u32 lane = 0; lane < call_.result.count; ++lane) {
      Element packed;
      for (u32 part = 0; part < perLane; ++part) {
        const Element element = convertTo(type, input[lane * perLane + part]);
        packed = {packed.bits | element.bits << part * bitsOfComponent(type), packed.undefined || element.undefined};
      }
      give(lane, perLane == 1 ? convert(packed, type, componentOf(call_.result.scalar, isUnsigned(type))) : packed);
    }
  }

  // Memory

  bool isInBuffer() const {
    using enum ops::Opcode;
    return call_.opcode != LinAlgMatrixLoadFromMemory && call_.opcode != LinAlgMatrixStoreToMemory &&
           call_.opcode != LinAlgMatrixAccumulateToMemory;
  }

  template <class F> void accessBuffer(bool isAtomic, F access) const {
    const View& view = wave_.device.open(wave_[step_.in[0]][lane_]);
    if (RaceDetector* races = wave_.device.races) {
      races->beginStep(wave_, step_, isAtomic);
      races->watch(lane_, view);
    }
    access(*view.resource);
    view.resource->witness = nullptr;
  }

  /// The operands from `first` on are an offset, a stride and a layout. In groupshared memory they count components.
  Placement placementAt(u32 first, const MatrixType& type) const {
    const u64 unit = isInBuffer() ? 1 : sizeOf(scalarOf(type.component));
    return {type, operand(first).bits * unit, operand(first + 1).bits * unit, operand(first + 2).bits};
  }

  Element read(u64 byte, ComponentType type, bool isAtomic = false) const {
    std::optional<u64> bits;
    if (isInBuffer())
      accessBuffer(isAtomic, [&](Resource& buffer) { bits = buffer.read(byte, scalarOf(type)); });
    else
      bits = loadThroughPointer(wave_, step_, lane_, scalarOf(type), byte, isAtomic);
    return {bits.value_or(0), !bits};
  }

  void write(u64 byte, ComponentType type, Element element, bool isAtomic = false) const {
    if (!isInBuffer())
      return storeThroughPointer(wave_, step_, lane_, scalarOf(type), byte,
                                 element.undefined ? std::nullopt : std::optional(element.bits), isAtomic);
    if (element.undefined)
      wave_.report(Hazard::Kind::UndefinedStore, step_.origin, laneBit(lane_), "an undefined value reaches a store");
    if (!hasLane(wave_.helpers, lane_))
      accessBuffer(isAtomic,
                   [&](Resource& buffer) { buffer.write(byte, scalarOf(type), element.bits, element.undefined); });
  }

  void addTo(u64 byte, ComponentType type, const Quantity& addend) const {
    write(byte, type, finishSum(type, quantityOf(read(byte, type, true), type) + addend), true);
  }

  void loadMatrix() {
    const Placement placement = placementAt(1, call_.result.matrix);
    makeMatrix([&](u32, u32 position) { return read(placement.byteOf(position), call_.result.matrix.component); });
  }

  void storeMatrix() const {
    const Placement placement = placementAt(2, matrix(0));
    const Share share = shareOf(matrix(0));
    for (u32 index = 0; index < lengthOf(0); ++index)
      write(placement.byteOf(share.positionOf(index)), matrix(0).component, store_.at(fragment(0), index));
  }

  void accumulateMatrix(ComponentType target, u32 offsetOperand) const {
    MatrixType stored = matrix(0);
    stored.component = target;
    const Placement placement = placementAt(offsetOperand, stored);
    const Share share = shareOf(stored);
    for (u32 index = 0; index < lengthOf(0); ++index)
      addTo(placement.byteOf(share.positionOf(index)), target, held(0, index));
  }

  void accumulateVector() const {
    const Scalar scalar = call_.operands[3].scalar;
    const ComponentType type = componentOf(scalar, false);
    for (u32 index = 0; index < call_.operands[3].count; ++index)
      addTo(operand(1).bits + u64{index} * sizeOf(scalar), type, quantityOf(operand(3, index), type));
  }

  Wave& wave_;
  const Step& step_;
  const MatrixCall& call_;
  MatrixStore& store_;
  u32 lane_ = 0;
  /// The gathered operands, in row order.
  std::array<Quantities, 2> whole_;
  std::vector<Element> scratch_;
};

} // namespace

u64 MatrixStore::add(std::span<const Element> elements) {
  constexpr size_t mostElements = size_t{1} << 26;
  const size_t start = elements_.size();
  if (start + elements.size() > mostElements)
    cannotRun("one group makes matrices of more than {} elements in all", mostElements);
  elements_.insert(elements_.end(), elements.begin(), elements.end());
  return start;
}

void offerFragments(Wave& wave, const Step& step) { MatrixStep(wave, step).offer(); }
void runMatrixOperation(Wave& wave, const Step& step) { MatrixStep(wave, step).run(); }

} // namespace dxilc::exec
