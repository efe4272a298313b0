#pragma once

#include "generator/dialect.h"
#include "generator/random.h"

namespace dxilc::generator {

/// It takes the nearest texel.
constexpr std::string_view samplerName = "P0";

/// A variable, or a part of one.
struct Place {
  Node node;
  bool isWritable = false;
  /// If not 0, it is an array in which each thread may use this many elements.
  u32 perThread = 0;
  /// If not 0, it is an integer from 0 to one below this.
  u32 limit = 0;
};

/// What all parts of the generator share.
class Context : public Random {
public:
  Context(u64 seed, Dialect dialect) : Random(seed), dialect(dialect) {}

  /// Favours the edges of the type, and small numbers.
  i64 anyNumber(Scalar type);

  const Type* typeOf(Scalar type) { return program.types.scalar(type); }
  Node uintLiteral(u32 value) { return literal(typeOf(Scalar::Uint), value); }
  std::string freshName(char letter) { return letter + std::to_string(nameCount_++); }
  /// Gives it cells, but does not bring it into scope.
  Node newVariable(std::string name, const Type* type, bool isShared = false);

  /// What is declared or remembered while one lives is forgotten at its end.
  class Scope {
  public:
    explicit Scope(Context& context)
        : firstVariable(context.variables.size()), context_(context), places_(context.usedPlaces.size()),
          values_(context.usedValues.size()) {}
    Scope(const Scope&) = delete;
    ~Scope() {
      context_.variables.resize(firstVariable);
      context_.usedPlaces.resize(places_);
      context_.usedValues.resize(values_);
    }

    const size_t firstVariable;

  private:
    Context& context_;
    size_t places_, values_;
  };

  Program program;
  const Dialect dialect;
  /// Each program uses only a few types, so that its values meet.
  std::vector<Scalar> scalars;
  std::vector<const Type*> valueTypes;
  std::vector<const Type*> bufferTypes;
  std::vector<Place> variables;
  /// They are used again, which gives the optimiser common expressions, redundant loads and dead stores.
  std::vector<Place> usedPlaces;
  std::vector<Node> usedValues;
  Node threadIndex;
  bool allowsWaves = false;

private:
  u32 nameCount_ = 0;
};

} // namespace dxilc::generator
