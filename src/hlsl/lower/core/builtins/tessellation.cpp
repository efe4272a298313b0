// The helpers that round a hull shader's tessellation factors as the tessellator will.

#include "hlsl/lower/core/builtins/formula.h"

namespace dxilc::lower::builtins {
namespace {

using Partitioning = ops::TessPartitioning;

/// Fractional-odd partitioning collapses the inside of a patch whose factor is below this.
constexpr double smallInside = 3;

Partitioning partitioningOf(Call& call) {
  if (call.context.stage != Stage::Hull)
    call.context.fail("'{}' is only available in a hull shader", call.name());
  return call.context.module.entryPoints.back().properties.tessellation.partitioning;
}

Term clampFactor(Partitioning partitioning, Term factor) {
  return formulas::clamped(factor, factor.with(partitioning == Partitioning::FractionalEven ? 2.0 : 1.0),
                           factor.with(partitioning == Partitioning::FractionalOdd ? 63.0 : 64.0));
}

Term roundFactor(Partitioning partitioning, Term factor) {
  constexpr u32 fractionBits = 0x007fffff, exponentBits = 0x7f800000;
  if (partitioning == Partitioning::Pow2)
    return ((factor.bitsAs(Scalar::UInt) + fractionBits) & exponentBits).bitsAs(Scalar::Float);
  return partitioning == Partitioning::Integer ? factor.apply(Op::Round_pi) : factor;
}

Values roundEdges(Partitioning partitioning, Terms edges) {
  return edges.generate([&](u32 i) { return roundFactor(partitioning, clampFactor(partitioning, edges[i])); });
}

/// FMax or FMin of some edges, or their mean for FAdd.
Term combineEdges(Op op, Terms edges, u32 first, u32 count) {
  const auto edge = [&](u32 i) { return largest(edges[first + i], edges[0].with(1.0)); };
  Term result = edge(0);
  for (u32 i = 1; i < count; ++i)
    result = op == Op::FAdd ? result + edge(i) : result.apply(op, edge(i));
  return op == Op::FAdd ? result * (1.0 / count) : result;
}

/// The unrounded factor for one of the axes that have their own scale.
Term insideFactor(Partitioning partitioning, Op op, Terms edges, Terms scales, u32 axis) {
  const u32 count = edges.size() / scales.size();
  const Term scale = formulas::clamped(scales[axis], scales[axis].with(0.0), scales[axis].with(1.0));
  const Term inside = clampFactor(partitioning, combineEdges(op, edges, axis * count, count) * scale);
  if (partitioning != Partitioning::FractionalOdd)
    return inside;
  const Term unscaled = combineEdges(op == Op::FMax ? op : Op::FAdd, edges, axis * count, count);
  const Term raised = smallest(clampFactor(partitioning, unscaled), inside.with(smallInside));
  return choose(inside < smallInside, raised, inside);
}

BuiltinResult isolineFactors(Call& call) {
  const Partitioning partitioning = partitioningOf(call);
  call.evaluateUpTo(2);
  for (const u32 i : {0, 1})
    call.give(2 + i, roundEdges(partitioning, {call, i}));
  return {};
}

BuiltinResult patchFactors(Call& call) {
  const Partitioning partitioning = partitioningOf(call);
  const Terms edges(call, 0), scales(call, 1);
  Terms axes = scales.map([&](u32 i) { return insideFactor(partitioning, call.rule.op, edges, scales, i); });
  if (partitioning == Partitioning::FractionalOdd && axes.size() == 2) {
    const Term raised = smallest(largest(axes[0], axes[1]), axes[0].with(smallInside));
    axes = axes.map([&](u32 i) { return choose(axes[i] < smallInside, raised, axes[i]); });
  }
  const Terms inside(call.context, Scalar::Float, call.context.generate(call.type(4)->components(), [&](u32 i) {
    return axes[i % axes.size()].value();
  }));
  call.give(2, roundEdges(partitioning, edges));
  call.give(3, inside.generate([&](u32 i) { return roundFactor(partitioning, inside[i]); }));
  call.give(4, inside.values());
  return {};
}

} // namespace

Rule tessellationRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::IsolineFactors: return {isolineFactors};
  case Builtin::TriFactorsAvg:
  case Builtin::QuadFactorsAvg:
  case Builtin::Quad2DFactorsAvg: return {patchFactors, Op::FAdd};
  case Builtin::TriFactorsMax:
  case Builtin::QuadFactorsMax:
  case Builtin::Quad2DFactorsMax: return {patchFactors, Op::FMax};
  case Builtin::TriFactorsMin:
  case Builtin::QuadFactorsMin:
  case Builtin::Quad2DFactorsMin: return {patchFactors, Op::FMin};
  default: return {};
  }
}

} // namespace dxilc::lower::builtins
