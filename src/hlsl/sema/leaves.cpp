#include "hlsl/sema/leaves.h"

#include <algorithm>

namespace dxilc::sema {

void LeafCursor::enter(const Type* type) {
  const u64 count = type->leafCount();
  if (count == 0)
    return;
  if (type->innermost()->is(TypeKind::Struct)) {
    frames_.push_back({type, 0});
    return;
  }
  type_ = type->innermost();
  remaining_ = count;
}

void LeafCursor::settle() {
  while (remaining_ == 0 && !frames_.empty()) {
    const Type* type = frames_.back().type;
    const u32 next = frames_.back().next++;
    if (next >= (type->is(TypeKind::Array) ? type->count : type->record->fields.size() + 1))
      frames_.pop_back();
    else if (type->is(TypeKind::Array))
      enter(type->element);
    else if (next != 0)
      enter(type->record->fields[next - 1].type);
    else if (type->record->base)
      enter(type->record->base);
  }
}

void LeafCursor::skip(u64 count) {
  while (count != 0 && !atEnd()) {
    const u64 step = std::min(count, remaining_);
    count -= step;
    remaining_ -= step;
    settle();
  }
}

} // namespace dxilc::sema
