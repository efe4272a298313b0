#include "hlsl/sema/checker/declarations.h"

namespace dxilc::sema {
namespace {

struct Extent {
  u64 size = 0;
  u64 alignment = 1;
};

/// Remembers each struct, since a few lines can describe one with billions of leaves.
class Measurer {
public:
  Extent measure(const Type* type) {
    if (type->is(TypeKind::Array)) {
      const Extent element = measure(type->element);
      return {element.size * type->count, element.alignment};
    }
    if (type->is(TypeKind::Struct))
      return measureRecord(*type->record);
    const u64 bytes = type->scalar == Scalar::Bool || isMinPrecision(type->scalar) ? 4 : bitWidth(type->scalar) / 8;
    return {bytes * type->components(), bytes};
  }

private:
  Extent measureRecord(const Record& record) {
    if (const auto found = known_.find(&record); found != known_.end())
      return found->second;
    Extent whole = record.base ? measure(record.base) : Extent{};
    for (const Field& field : record.fields) {
      if (field.bitOffset != 0)
        continue;
      const Extent part = measure(field.type);
      whole = {alignUp(whole.size, part.alignment) + part.size, std::max(whole.alignment, part.alignment)};
    }
    whole.size = alignUp(whole.size, whole.alignment);
    return known_[&record] = whole;
  }

  HashMap<const Record*, Extent> known_;
};

} // namespace

bool isOpaqueState(const Type* type) {
  return type->is(TypeKind::Object) && !type->isResource() && !type->is(ObjectKind::EffectObject);
}

u64 byteSize(const Type* type) { return Measurer().measure(type).size; }

} // namespace dxilc::sema
