// The IR has scalars whose integers have no sign, and SPIR-V has vectors whose integers do. A value stays in whatever
// made it, and is taken out, gathered with others or given a sign only where an instruction needs that.
#pragma once

#include "spirv/emit/writer.h"

namespace dxilc::spirv {

struct Typed {
  Id id = 0;
  Declared type = Declared::None;
};

class ValueTable {
public:
  ValueTable(Writer& writer, const ir::Body& body)
      : writer_(writer), declarations_(writer.declarations), body_(body), homes_(body.size()) {}

  void define(u32 inst, Typed whole) { homes_[inst] = {.holder = whole}; }
  /// One instruction for each lane, or one for a scalar.
  void defineLanes(std::span<const u32> insts, Typed vector);
  /// For a field of a tuple that is not in the value of the others.
  void defineField(u32 tuple, u32 field, Typed value) { fieldsApart_[tuple] = {field, value}; }
  void defineExtract(u32 inst);
  void alias(u32 inst, Value other) { homes_[inst] = {.alias = resolved(other)}; }

  /// False for an instruction that waits for the rest of its pack.
  bool isDefined(Value value) const { return !resolved(value).isInst() || homeOf(resolved(value)).holder.id != 0; }

  /// The scalars as one value of exactly this type.
  Id gather(Values scalars, Declared type);
  Id exact(Value value, Declared type) { return gather({&value, 1}, type); }
  /// The scalars as a scalar or a vector, with whichever sign they have.
  Id any(Values scalars);
  Id any(Value value) { return any({&value, 1}); }
  /// Of a scalar or a vector with no sign.
  Declared typeOf(Value value, u32 lanes = 1) const {
    return declarations_.typeOf(writer_.module.typeOf(body_, value), lanes);
  }
  Declared constant(Values scalars, Declared type);
  Value resolved(Value value) const { return value.isInst() && homeOf(value).alias ? homeOf(value).alias : value; }

  /// What `make` gives, unless it gave something for this key in a place that dominates this one.
  using Key = std::array<u32, 5>;
  template <class Make> Id remember(const Key& key, Make&& make) {
    if (const auto found = memory_.find(key); found != memory_.end() && isOpen_[found->second.scope])
      return found->second.id;
    const Id id = make();
    memory_[key] = {id, scopes_.back()};
    return id;
  }
  /// Code that may be skipped goes between these.
  void openScope();
  void closeScope();

private:
  static constexpr u32 whole = ~0U;

  struct Home {
    Typed holder;
    /// Among the holder's scalars.
    u32 position = whole;
    Value alias;
  };
  struct Remembered {
    Id id;
    u32 scope;
  };
  /// A lane of a vector, or a scalar that is in none.
  struct Lane {
    Typed vector;
    u32 index = 0;
  };

  const Home& homeOf(Value value) const { return homes_[value.index()]; }
  Declared scalarTypeOf(Value value) const;
  Id withSign(Typed value, Declared type);
  Typed partOf(const Home& home, u32 levelsUp);
  std::optional<Typed> findWhole(Values scalars, Declared type);
  Lane laneOf(Value value);
  Id makeVector(Values scalars, Declared type);
  Id tryShuffle(Values scalars, std::span<const Lane> lanes, Declared type);
  Declared vectorLike(Declared type, u32 lanes) const;

  Writer& writer_;
  ir::Declarations& declarations_;
  const ir::Body& body_;
  std::vector<Home> homes_;
  HashMap<u32, std::pair<u32, Typed>> fieldsApart_;
  HashMap<Key, Remembered> memory_;
  std::vector<u32> scopes_{0};
  std::vector<bool> isOpen_{true};
};

} // namespace dxilc::spirv
