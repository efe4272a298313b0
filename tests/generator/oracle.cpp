#include "generator/oracle.h"

#include <array>
#include <bit>
#include <utility>

namespace dxilc::generator {
namespace {

/// A bit for each thread.
using Mask = u32;
using Lanes = std::array<i64, maxThreads>;
/// One entry for each leaf. For a place, the entries are the numbers of cells.
using Value = std::vector<Lanes>;

constexpr u32 statementLimit = 100'000;

void require(bool holds, const char* reason) {
  if (!holds)
    throw Undefined{reason};
}

template <class Action> void forEachThread(Mask mask, Action action) {
  for (; mask != 0; mask &= mask - 1)
    action(std::countr_zero(mask));
}

i64 convertScalar(i64 value, Scalar from, Scalar to) {
  if (isFloat(to) && !isFloat(from)) {
    constexpr i64 largest = largestFloat / quarters;
    require(value <= largest && value >= (isUnsigned(from) ? 0 : -largest), "a float may be inexact");
    return value * quarters;
  }
  require(!isFloat(from) || !isUnsigned(to) || value >= 0, "a negative float becomes unsigned");
  return wrap(isFloat(from) && isInteger(to) ? value / quarters : value, to);
}

/// Runs all threads of the group in step, under a mask.
class Interpreter {
public:
  explicit Interpreter(const Program& program) : program_(program), memory_(program.cells.size()) {
    for (size_t cell = 0; cell < memory_.size(); ++cell) {
      memory_[cell].values.fill(fitted(program.cells[cell].initial.value_or(0), cell));
      memory_[cell].defined = program.cells[cell].initial ? ~0U : 0;
    }
    forEachThread(everyThread(), [&](u32 thread) { memory_[program.threadIndexCell].values[thread] = thread; });
  }

  std::vector<i64> run() {
    execute(program_.functions.back().body, everyThread());
    std::vector<i64> cells;
    cells.reserve(memory_.size());
    for (const Contents& contents : memory_)
      cells.push_back(contents.values[0]);
    return cells;
  }

private:
  using Kind = Node::Kind;

  /// A shared cell uses the entry of thread 0.
  struct Contents {
    Lanes values;
    Mask defined = 0;
    /// Since the last barrier.
    Mask readers = 0, writers = 0;
  };

  Mask everyThread() const { return static_cast<Mask>(lowBits(program_.threads)); }

  i64 fitted(i64 value, size_t cell) const {
    return narrow(value, program_.cells[cell].type, program_.cells[cell].bits);
  }

  i64& access(i64 cell, u32 thread, bool writes) {
    Contents& contents = memory_[cell];
    if (program_.cells[cell].isShared) {
      require(((contents.writers | (writes ? contents.readers : 0)) & ~(1U << thread)) == 0, "a data race");
      (writes ? contents.writers : contents.readers) |= 1U << thread;
      thread = 0;
    }
    contents.defined |= Mask{writes} << thread;
    require((contents.defined >> thread & 1) != 0, "a variable is read before it is written");
    return contents.values[thread];
  }

  Value load(Value cells, Mask mask) {
    for (Lanes& leaf : cells)
      forEachThread(mask, [&](u32 thread) { leaf[thread] = access(leaf[thread], thread, false); });
    return cells;
  }

  void store(const Value& cells, const Value& value, Mask mask) {
    for (size_t leaf = 0; leaf < cells.size(); ++leaf)
      forEachThread(mask, [&](u32 thread) {
        access(cells[leaf][thread], thread, true) = fitted(value[leaf][thread], cells[leaf][thread]);
      });
  }

  static Value convert(const Value& value, const std::vector<Scalar>& from, const Type& to, Mask mask) {
    Value result(to.size());
    const bool fillsWords = value.size() < to.size() && to.hasBitFields();
    for (size_t leaf = 0; leaf < result.size(); ++leaf) {
      const size_t source = value.size() == 1 ? 0 : leaf;
      forEachThread(mask, [&](u32 thread) {
        require(!fillsWords || value[0][thread] == 0, "a scalar is cast to bit-fields");
        result[leaf][thread] = narrow(convertScalar(value[source][thread], from[source], to.leaves[leaf]),
                                      to.leaves[leaf], to.leafAt(leaf).bits);
      });
    }
    return result;
  }

  Value evaluateAs(const Type& type, const Node& node, Mask mask) {
    return convert(evaluate(node, mask), node.type->leaves, type, mask);
  }

  static Value consecutive(const Lanes& first, u32 count) {
    Value cells(count, first);
    for (u32 leaf = 0; leaf < count; ++leaf)
      for (i64& cell : cells[leaf])
        cell += leaf;
    return cells;
  }

  Lanes indexOf(const Node& node, Mask mask) {
    const Lanes index = evaluate(node.children[1], mask)[0];
    forEachThread(mask, [&](u32 thread) {
      require(index[thread] >= 0 && index[thread] < node.children[0].type->count, "an index is out of bounds");
    });
    return index;
  }

  /// Serves places and values alike.
  Value partOf(const Value& whole, const Node& node, Mask mask) {
    Value part(node.type->size());
    const Lanes index = node.kind == Kind::Index ? indexOf(node, mask) : Lanes{};
    for (size_t leaf = 0; leaf < part.size(); ++leaf)
      forEachThread(mask, [&](u32 thread) {
        part[leaf][thread] = whole[node.picks.empty() ? index[thread] * part.size() + leaf : node.picks[leaf]][thread];
      });
    return part;
  }

  Value cellsOf(const Node& node, Mask mask) {
    require(isPlace(node), "a value is used as a place");
    Lanes first;
    if (node.kind == Kind::Variable) {
      if (const auto object = objects_.find(node.number); object != objects_.end())
        return object->second;
      first.fill(node.number);
    } else if (node.kind == Kind::Element) {
      first = evaluate(node.children[0], mask)[0];
      const Lanes index = indexOf(node, mask);
      forEachThread(mask, [&](u32 thread) { first[thread] += index[thread] * node.type->size(); });
    } else {
      return partOf(cellsOf(node.children[0], mask), node, mask);
    }
    return consecutive(first, node.type->size());
  }

  /// Calls `action(leaf, thread, cell, shift)` for each 16 bits of a value in a byte-address buffer.
  template <class Action> void forEachRawCell(const Node& node, Mask mask, Action action) {
    const Lanes buffer = evaluate(node.children[0], mask)[0], start = evaluate(node.children[1], mask)[0];
    Layout layout(Layout::Rules::Structured);
    layout.append(*node.type);
    forEachThread(mask, [&](u32 thread) {
      require(start[thread] % Layout::alignmentOf(*node.type) == 0, "an offset is not aligned");
      require(start[thread] + layout.end <= 2 * node.children[0].type->count, "an offset is out of bounds");
      for (u32 leaf = 0; leaf < node.type->size(); ++leaf)
        for (u32 byte = 0; byte < bytesOf(node.type->leaves[leaf]); byte += 2)
          action(leaf, thread, buffer[thread] + (start[thread] + layout.offsets[leaf] + byte) / 2, 8 * byte);
    });
  }

  Value loadBytes(const Node& node, Mask mask) {
    Value value(node.type->size());
    forEachRawCell(node, mask, [&](u32 leaf, u32 thread, i64 cell, u32 shift) {
      const u64 bits = value[leaf][thread] | static_cast<u64>(access(cell, thread, false)) << shift;
      value[leaf][thread] = wrap(bits, node.type->leaves[leaf]);
    });
    return value;
  }

  Value construct(const Node& node, Mask mask) {
    Value parts;
    std::vector<Scalar> types;
    for (const Node& child : node.children) {
      const Value part = evaluate(child, mask);
      parts.insert(parts.end(), part.begin(), part.end());
      types.insert(types.end(), child.type->leaves.begin(), child.type->leaves.end());
    }
    return convert(parts, types, *node.type, mask);
  }

  static Value apply(const Operation& operation, Scalar type, const std::array<Value, 3>& operands, Mask mask) {
    Value result(operands[0].size());
    for (size_t leaf = 0; leaf < result.size(); ++leaf)
      forEachThread(mask, [&](u32 thread) {
        const auto at = [&](const Value& value) -> u64 { return value.empty() ? 0 : value[leaf][thread]; };
        result[leaf][thread] =
            wrap(operation.apply({at(operands[0]), at(operands[1]), at(operands[2]), type}), operation.resultFor(type));
      });
    return result;
  }

  Value applyNode(const Node& node, Mask mask) {
    std::array<Value, 3> operands;
    for (size_t i = 0; i < node.children.size(); ++i)
      operands[i] = evaluate(node.children[i], mask);
    return apply(*node.operation, node.children[0].type->scalar(), operands, mask);
  }

  Value fold(const Node& node, Mask mask) {
    const Value components = evaluate(node.children[0], mask);
    Value result{components[0]};
    for (size_t i = 1; i < components.size(); ++i)
      result = apply(*node.operation, node.type->scalar(), {result, Value{components[i]}}, mask);
    return result;
  }

  Value product(const Node& node, Mask mask) {
    const Value left = evaluate(node.children[0], mask), right = evaluate(node.children[1], mask);
    const size_t terms = node.number, columns = right.size() / terms;
    const Scalar type = node.type->scalar();
    Value result(node.type->size());
    for (size_t leaf = 0; leaf < result.size(); ++leaf)
      forEachThread(mask, [&](u32 thread) {
        u64 sum = 0;
        for (size_t i = 0; i < terms; ++i)
          sum +=
              static_cast<u64>(left[leaf / columns * terms + i][thread]) * right[i * columns + leaf % columns][thread];
        result[leaf][thread] = wrap(isFloat(type) ? clampFloat(sum) : sum, type);
      });
    return result;
  }

  Value acrossWave(const Node& node, Mask mask) {
    Value value = evaluate(node.children[0], mask);
    for (Lanes& leaf : value)
      for (u32 first = 0; first < maxThreads; first += waveSize) {
        const Mask active = mask >> first & lowBits(waveSize);
        std::vector<u64> held;
        forEachThread(active, [&](u32 lane) { held.push_back(leaf[first + lane]); });
        WaveOperands operands{held, 0, active, node.children[0].type->scalar()};
        forEachThread(active, [&](u32 lane) {
          leaf[first + lane] = wrap(node.waveOperation->apply(operands), node.type->scalar());
          ++operands.self;
        });
      }
    return value;
  }

  Mask threadsWhere(const Node& condition, Mask mask) {
    const Lanes holds = evaluate(condition, mask)[0];
    Mask result = 0;
    forEachThread(mask, [&](u32 thread) { result |= Mask{holds[thread] != 0} << thread; });
    return result;
  }

  static void merge(Value& into, const Value& from, Mask mask) {
    for (size_t leaf = 0; leaf < into.size(); ++leaf)
      forEachThread(mask, [&](u32 thread) { into[leaf][thread] = from[leaf][thread]; });
  }

  Value conditional(const Node& node, Mask mask) {
    const Mask taken = threadsWhere(node.children[0], mask);
    Value result = evaluate(node.children[1], taken);
    merge(result, evaluate(node.children[2], mask & ~taken), mask & ~taken);
    return result;
  }

  /// Arguments are copied in, and copied back from left to right. A method works on its object itself.
  Value call(const Node& node, Mask mask) {
    const Function& callee = program_.functions[node.number];
    std::vector<Value> targets(node.children.size());
    if (callee.isMethod())
      objects_[callee.parameters[0].variable.number] = cellsOf(node.children[0], mask);
    for (size_t i = callee.isMethod(); i < targets.size(); ++i) {
      const auto& [variable, direction] = callee.parameters[i];
      if (direction != Function::Direction::In)
        targets[i] = cellsOf(node.children[i], mask);
      if (direction != Function::Direction::Out)
        store(cellsOf(variable, mask), evaluateAs(*variable.type, node.children[i], mask), mask);
      else
        for (u32 leaf = 0; leaf < variable.type->size(); ++leaf)
          memory_[variable.number + leaf].defined = 0;
    }
    Value outer = std::exchange(result_, Value(node.type->size()));
    require(execute(callee.body, mask) == 0, "a function ends without a result");
    for (size_t i = 0; i < targets.size(); ++i)
      if (!targets[i].empty())
        store(targets[i], evaluateAs(*node.children[i].type, callee.parameters[i].variable, mask), mask);
    return std::exchange(result_, std::move(outer));
  }

  Value assign(const Node& node, Mask mask) {
    const Node& target = node.children[0];
    Value value = evaluateAs(*target.type, node.children[1], mask);
    if (target.kind == Kind::Bytes) {
      forEachRawCell(target, mask, [&](u32 leaf, u32 thread, i64 cell, u32 shift) {
        access(cell, thread, true) = value[leaf][thread] >> shift & 0xFFFF;
      });
      return value;
    }
    const Value cells = cellsOf(target, mask);
    if (node.operation == nullptr) {
      store(cells, value, mask);
      return value;
    }
    Value old = load(cells, mask);
    store(cells, apply(*node.operation, target.type->scalar(), {old, value}, mask), mask);
    if (node.children.size() > 2)
      store(cellsOf(node.children[2], mask), old, mask);
    return old;
  }

  Value evaluate(const Node& node, Mask mask) {
    if (mask == 0)
      return Value(node.type->size());
    if (isPlace(node))
      return load(cellsOf(node, mask), mask);
    switch (node.kind) {
    case Kind::Pick:
    case Kind::Index: return partOf(evaluate(node.children[0], mask), node, mask);
    case Kind::Bytes: return loadBytes(node, mask);
    case Kind::Convert: return construct(node, mask);
    case Kind::Apply: return applyNode(node, mask);
    case Kind::Fold: return fold(node, mask);
    case Kind::Product: return product(node, mask);
    case Kind::Wave: return acrossWave(node, mask);
    case Kind::Conditional: return conditional(node, mask);
    case Kind::Call: return call(node, mask);
    case Kind::Assign: return assign(node, mask);
    default: break;
    }
    Lanes value;
    value.fill(node.number);
    return {value};
  }

  Mask branch(const Node& node, Mask mask) {
    const Mask taken = threadsWhere(node.children[0], mask);
    const Mask afterThen = execute(node.children[1], taken);
    return afterThen | (node.children.size() > 2 ? execute(node.children[2], mask & ~taken) : mask & ~taken);
  }

  Mask loop(const Node& node, Mask mask) {
    const Mask outerBroken = std::exchange(broken_, 0), outerContinued = continued_;
    execute(node.children[0], mask);
    for (bool tests = node.number == 0; mask != 0; tests = true) {
      const Mask staying = tests ? threadsWhere(node.children[1], mask) : mask;
      broken_ |= mask & ~staying;
      continued_ = 0;
      mask = execute(node.children[3], staying);
      mask = execute(node.children[2], mask | continued_);
    }
    continued_ = outerContinued;
    return std::exchange(broken_, outerBroken);
  }

  Mask select(const Node& node, Mask mask) {
    const Lanes selector = evaluate(node.children[0], mask)[0];
    const std::span cases = std::span(node.children).subspan(1);
    const auto matching = [&](const Node& label) {
      Mask threads = 0;
      forEachThread(mask, [&](u32 thread) { threads |= Mask{selector[thread] == label.number} << thread; });
      return threads;
    };
    Mask unmatched = mask, running = 0;
    for (const Node& label : cases)
      unmatched &= ~matching(label);
    const Mask outerBroken = std::exchange(broken_, 0);
    for (const Node& label : cases)
      running = execute(label.children[0],
                        running | (label.number == Node::defaultLabel ? std::exchange(unmatched, 0) : matching(label)));
    return running | unmatched | std::exchange(broken_, outerBroken);
  }

  /// Returns the threads that go on to the next statement.
  Mask execute(const Node& node, Mask mask) {
    if (mask == 0)
      return 0;
    require(++statements_ < statementLimit, "the program does not end");
    switch (node.kind) {
    case Kind::Block:
      for (const Node& statement : node.children)
        mask = execute(statement, mask);
      return mask;
    case Kind::If: return branch(node, mask);
    case Kind::Loop: return loop(node, mask);
    case Kind::Switch: return select(node, mask);
    case Kind::Break: broken_ |= mask; return 0;
    case Kind::Continue: continued_ |= mask; return 0;
    case Kind::Return:
      if (!node.children.empty())
        merge(result_, evaluate(node.children[0], mask), mask);
      return 0;
    case Kind::Barrier:
      require(mask == everyThread(), "a barrier is in divergent flow");
      for (Contents& contents : memory_)
        contents.readers = contents.writers = 0;
      return mask;
    default: evaluate(node, mask); return mask;
    }
  }

  const Program& program_;
  std::vector<Contents> memory_;
  /// The cells that each `this` stands for, by its own first cell.
  std::map<i64, Value> objects_;
  /// Of the function that is running.
  Value result_;
  Mask broken_ = 0, continued_ = 0;
  u32 statements_ = 0;
};

} // namespace

std::vector<i64> interpret(const Program& program) { return Interpreter(program).run(); }

} // namespace dxilc::generator
