#pragma once

#include "hlsl/lower/core/place.h"

namespace dxilc::lower {

/// What an expression gives: its slots, or else the place that holds them.
struct Operand {
  Operand() = default;
  Operand(Values slots) : values(slots) {}
  Operand(const Place* where) : place(where) {}

  Values load(Context& context) const { return place ? place->load(context) : values; }
  const Place* asPlace(Context& context, const Type* type) const {
    return place ? place : placeOf(context, type, values);
  }
  void storeIn(Context& context, const Place* destination) const {
    place ? copy(context, destination, place) : store(context, destination, values);
  }

  Values values;
  const Place* place = nullptr;
};

/// Whether an expression is lowered to be read, or to be written and perhaps read.
enum class Use : u8 { Read, Write };

/// A place that this gives may be mutable, and so must be read before anything else is evaluated.
Operand lowerExpr(Context& context, const sema::Expr* expr, Use use = Use::Read);

/// The operand's present value, in the form that is cheapest to keep.
Operand retain(Context& context, const Type* type, const Operand& operand, std::string_view name = {});

/// The slots of an expression's value. Afterwards the builder's location is what it was before.
Values evaluate(Context& context, const sema::Expr* expr);
/// The place that an expression names, or an immutable one that holds its value. The place of a ConvertedArgument
/// has the parameter's type, and converts what is loaded and stored.
const Place* locate(Context& context, const sema::Expr* expr);

} // namespace dxilc::lower
