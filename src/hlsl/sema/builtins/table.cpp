#include "hlsl/sema/builtins/table.h"

#include "hlsl/sema/builtins/signature_parser.h"

#include <algorithm>
#include <utility>

namespace dxilc::sema::builtins {
namespace {

struct Row {
  Builtin builtin;
  u32 receivers;
  const char* signature;
};

constexpr Row rows[] = {
#define FUNCTION(enumerator, name, signature) {Builtin::enumerator, Global, signature},
#define METHOD(enumerator, name, receivers, signature) {Builtin::enumerator, receivers, signature},
#define OVERLOAD(signature) {Builtin::Count, 0, signature},
#include "hlsl/sema/builtins/builtins.def"
#undef FUNCTION
#undef METHOD
#undef OVERLOAD
};
constexpr size_t rowCount = std::size(rows);

constexpr std::string_view names[] = {
#define FUNCTION(enumerator, name, ...) name,
#define METHOD(enumerator, name, ...) name,
#define OVERLOAD(...)
#include "hlsl/sema/builtins/builtins.def"
#undef FUNCTION
#undef METHOD
#undef OVERLOAD
};

/// A constant of its own for each row, because compilers limit the steps of one constant expression.
template <size_t Index> constexpr Signature parsedRow = SignatureParser(rows[Index].signature).signature();

constexpr size_t rowOf(BuiltinSet set) { return static_cast<size_t>(set) - 1; }

struct Table {
  std::array<Overload, rowCount> overloads;
  /// The first row of each name, by open addressing.
  std::array<BuiltinSet, 1024> slots{};

  constexpr size_t slotOf(std::string_view name) const {
    size_t slot = 0;
    for (const char c : name)
      slot = slot * 31 + static_cast<u8>(c);
    for (slot %= slots.size(); slots[slot] != BuiltinSet::None; slot = (slot + 1) % slots.size())
      if (names[static_cast<size_t>(overloads[rowOf(slots[slot])].builtin)] == name)
        break;
    return slot;
  }
};

template <size_t... Indices> constexpr Table makeTable(std::index_sequence<Indices...>) {
  Table table{{Overload{rows[Indices].builtin, BuiltinSet::None, rows[Indices].receivers, parsedRow<Indices>}...}};
  for (size_t i = 1; i < rowCount; ++i) {
    if (rows[i].builtin == Builtin::Count) {
      table.overloads[i].builtin = table.overloads[i - 1].builtin;
      table.overloads[i].receivers = table.overloads[i - 1].receivers;
    }
  }
  for (size_t i = rowCount; i-- > 0;) {
    Overload& overload = table.overloads[i];
    BuiltinSet& first = table.slots[table.slotOf(names[static_cast<size_t>(overload.builtin)])];
    overload.next = std::exchange(first, static_cast<BuiltinSet>(i + 1));
  }
  return table;
}

constexpr Table builtinTable = makeTable(std::make_index_sequence<rowCount>());

BuiltinSet findSet(std::string_view name, u32 receivers) {
  return skipTo(builtinTable.slots[builtinTable.slotOf(name)], receivers);
}

} // namespace

const Overload& firstOf(BuiltinSet set) { return builtinTable.overloads[rowOf(set)]; }

BuiltinSet skipTo(BuiltinSet set, u32 receivers) {
  while (set != BuiltinSet::None && (firstOf(set).receivers & receivers) == 0)
    set = firstOf(set).next;
  return set;
}

std::string_view signatureTextOf(BuiltinSet set) { return rows[rowOf(set)].signature; }

} // namespace dxilc::sema::builtins

namespace dxilc::sema {

std::string_view nameOf(Builtin builtin) { return builtins::names[static_cast<size_t>(builtin)]; }

BuiltinSet findBuiltinFunction(std::string_view name) { return builtins::findSet(name, builtins::Global); }

BuiltinSet findBuiltinMethod(ObjectKind object, std::string_view name) {
  return builtins::findSet(name, builtins::receiverOf(object).group);
}

bool takesDerivatives(Builtin builtin) {
  using enum Builtin;
  switch (builtin) {
  case Sample:
  case SampleBias:
  case SampleCmp:
  case SampleCmpBias:
  case LevelOfDetail:
  case LevelOfDetailUnclamped:
  case WriteFeedback:
  case WriteFeedbackBias: return true;
  default: return builtin >= Ddx && builtin <= Fwidth;
  }
}

ArgumentRoles rolesOf(const BuiltinCallExpr& call) {
  using namespace builtins;
  BuiltinSet set = findSet(nameOf(call.builtin), ~0U);
  while (firstOf(set).builtin != call.builtin)
    set = firstOf(set).next;
  const Signature& signature = firstOf(set).signature;
  ArgumentRoles roles{firstOf(set).receivers != Global && !signature.isStatic};
  const Receiver receiver = roles.hasObject ? receiverOf(call.arguments[0]->type->object) : Receiver{};
  u32 argument = roles.hasObject;
  for (const Term& term : std::span(signature.parameters).first(signature.parameterCount)) {
    for (u32 copies = copiesOf(term, receiver); copies > 0; --copies, ++argument) {
      if (term.passing == Passing::Out || term.passing == Passing::InOut)
        roles.outputs |= 1U << argument;
      else if (term.passing == Passing::Ref || term.form == Form::Struct)
        roles.references |= 1U << argument;
    }
  }
  return roles;
}

std::vector<std::string_view> builtinNames(std::optional<ObjectKind> object) {
  const u32 receivers = object ? builtins::receiverOf(*object).group : builtins::Global;
  std::vector<std::string_view> result;
  for (const builtins::Overload& overload : builtins::builtinTable.overloads)
    if ((overload.receivers & receivers) != 0)
      result.push_back(nameOf(overload.builtin));
  std::sort(result.begin(), result.end());
  result.erase(std::unique(result.begin(), result.end()), result.end());
  return result;
}

} // namespace dxilc::sema
