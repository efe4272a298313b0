#pragma once

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/place.h"

namespace dxilc::lower {

/// A resource with a binding, or an array of them of any rank.
class BoundPlace : public Place {
public:
  BoundPlace(const Type* placeType, Value range, LinearIndex index) : Place(placeType), range_(range), index_(index) {
    isImmutable = true;
  }

  const Place* element(Context& context, Value index) const override {
    return context.arena.make<BoundPlace>(type->element, range_, index_.times(type->count).plus(context, index));
  }

  void read(Context& context, Components components, std::span<Value> values) const override {
    for (size_t i = 0; i < components.size(); ++i)
      values[i] = components[i] == 0 ? range_ : index_.value(context);
  }

protected:
  Value range_;
  LinearIndex index_;
};

ops::ResourceKind resourceKindOf(const Type* resource);

} // namespace dxilc::lower
