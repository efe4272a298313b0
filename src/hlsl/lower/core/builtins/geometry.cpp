// Functions of whole vectors and matrices.

#include "hlsl/lower/core/builtins/formula.h"

#include <bit>

namespace dxilc::lower::builtins {
namespace {

Term dotOf(Terms a, Terms b) {
  const Term first = a[0];
  if (a.size() > 4 && first.isFloat() && first.scalar() != Scalar::Double) {
    Context& context = first.context();
    const std::array vectors{packLanes(context, a.values()), packLanes(context, b.values())};
    return first.with(context.builder.dxil(Op::FDot, context.builder.typeOf(vectors[0]), vectors));
  }
  return formulas::dot(a, b);
}

Term lengthOf(Terms x) {
  if (x.size() == 1)
    return x[0].apply(Op::FAbs);
  Term sum = x[0] * x[0];
  for (u32 i = 1; i < x.size(); ++i)
    sum = sum + x[i] * x[i];
  return sum.apply(Op::Sqrt);
}

/// The determinant of the last rows of a square matrix, in the columns of a mask, expanded along its first row.
Term minorOf(Terms matrix, u32 order, u32 columns) {
  const u32 row = order - static_cast<u32>(std::popcount(columns));
  std::optional<Term> sum;
  bool subtracts = false;
  for (u32 column = 0; column < order; ++column) {
    const u32 others = columns & ~(1U << column);
    if (others == columns)
      continue;
    const Term entry = matrix[row * order + column];
    const Term product = others != 0 ? entry * minorOf(matrix, order, others) : entry;
    sum = !sum ? product : subtracts ? *sum - product : *sum + product;
    subtracts = !subtracts;
  }
  return *sum;
}

BuiltinResult dot(Call& call) { return valuesOf({dotOf({call, 0}, {call, 1})}); }
BuiltinResult length(Call& call) { return valuesOf({lengthOf({call, 0})}); }

BuiltinResult distance(Call& call) {
  const Terms a(call, 0), b(call, 1);
  return valuesOf({lengthOf(a.map([&](u32 i) { return a[i] - b[i]; }))});
}

BuiltinResult normalize(Call& call) {
  const Terms x(call, 0);
  const Term scale = dotOf(x, x).apply(Op::Rsqrt);
  return x.generate([&](u32 i) { return x[i] * scale; });
}

BuiltinResult cross(Call& call) {
  const Terms a(call, 0), b(call, 1);
  return a.generate([&](u32 i) { return formulas::cross(a, b, i); });
}

BuiltinResult distanceVector(Call& call) {
  const Terms a(call, 0), b(call, 1);
  return valuesOf({a[0].with(1.0), a[1] * b[1], a[2], b[3]});
}

BuiltinResult faceForward(Call& call) {
  const Terms normal(call, 0);
  const Term faces = dotOf({call, 1}, {call, 2}) < 0;
  return normal.generate([&](u32 i) { return choose(faces, normal[i], -normal[i]); });
}

BuiltinResult lighting(Call& call) {
  const Term nDotL = Terms(call, 0)[0], nDotH = Terms(call, 1)[0], exponent = Terms(call, 2)[0];
  const Term zero = nDotL.with(0.0), one = nDotL.with(1.0);
  const Term isUnlit = nDotL < 0;
  const Term isDull = isUnlit | (nDotH < 0);
  return valuesOf({one, choose(isUnlit, zero, nDotL), choose(isDull, zero, power(nDotH, exponent)), one});
}

BuiltinResult reflect(Call& call) {
  const Terms incident(call, 0), normal(call, 1);
  const Term scale = dotOf(incident, normal) * 2;
  return incident.generate([&](u32 i) { return incident[i] - scale * normal[i]; });
}

BuiltinResult refract(Call& call) {
  const Terms incident(call, 0), normal(call, 1);
  const Term ratio = Terms(call, 2)[0];
  const Term cosine = dotOf(incident, normal);
  const Term ratioSquared = ratio * ratio;
  const Term discriminant = 1 - (1 - cosine * cosine) * ratioSquared;
  const Term passes = discriminant >= 0;
  const Term root = discriminant.apply(Op::Sqrt);
  const Term scale = ratio * cosine + root;
  return incident.generate([&](u32 i) {
    const Term bent = incident[i] * ratio;
    return choose(passes, bent - scale * normal[i], ratio.with(0.0));
  });
}

BuiltinResult multiply(Call& call) {
  const Terms a(call, 0), b(call, 1);
  if (call.type(0)->is(TypeKind::Scalar))
    return b.generate([&](u32 i) { return a[0] * b[i]; });
  if (call.type(1)->is(TypeKind::Scalar))
    return a.generate([&](u32 i) { return a[i] * b[0]; });
  if (call.type(0)->is(TypeKind::Vector) && call.type(1)->is(TypeKind::Vector))
    return dot(call);
  // A vector is a row on the left, and a column on the right.
  const u32 inner = call.type(0)->columns, columns = b.size() / inner;
  return call.context.generate(call.resultType()->components(), [&](u32 i) {
    const auto fromRow = [&](u32 k) { return a[i / columns * inner + k]; };
    const auto fromColumn = [&](u32 k) { return b[k * columns + i % columns]; };
    return formulas::sumOfProducts(inner, fromRow, fromColumn).value();
  });
}

BuiltinResult determinant(Call& call) {
  const u32 order = call.type(0)->rows;
  return valuesOf({minorOf({call, 0}, order, (1U << order) - 1)});
}

BuiltinResult transpose(Call& call) {
  const Values matrix = call[0];
  const u32 rows = call.type(0)->rows, columns = call.type(0)->columns;
  return call.context.generate(matrix.size(), [&](u32 i) { return matrix[i % rows * columns + i / rows]; });
}

} // namespace

Rule geometryRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::Cross: return {cross};
  case Builtin::Determinant: return {determinant};
  case Builtin::Distance: return {distance};
  case Builtin::Dot: return {dot};
  case Builtin::Dst: return {distanceVector};
  case Builtin::FaceForward: return {faceForward};
  case Builtin::Length: return {length};
  case Builtin::Lit: return {lighting};
  case Builtin::Mul: return {multiply};
  case Builtin::Normalize: return {normalize};
  case Builtin::Reflect: return {reflect};
  case Builtin::Refract: return {refract};
  case Builtin::Transpose: return {transpose};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins
