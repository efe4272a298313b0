#include "hlsl/lower/core/heap_views.h"

namespace dxilc::lower {

Value HeapViews::viewOf(Context& context, Heap heap, const Type* type) {
  const auto [view, isNew] = views_[static_cast<u32>(heap)].try_emplace(type);
  if (isNew)
    view->second = context.abi.addHeapView(context, heap, type);
  return context.builder.int32(view->second);
}

Value HeapViews::withCoherence(Context& context, const Type* type, Value range) {
  Type incoherent = *type;
  incoherent.coherence = sema::Coherence::None;
  ir::Builder& builder = context.builder;
  for (const Heap heap : {Heap::Resources, Heap::Samplers}) {
    const HashMap<const Type*, u32>& views = views_[static_cast<u32>(heap)];
    if (const auto found = views.find(context.types.intern(incoherent)); found != views.end()) {
      const Value isView = builder.compare(ir::Predicate::Eq, range, builder.int32(found->second));
      range = builder.select(isView, viewOf(context, heap, type), range);
    }
  }
  return range;
}

} // namespace dxilc::lower
