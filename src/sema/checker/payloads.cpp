#include "sema/checker/declarations.h"

namespace dxilc::sema {

void checkPayloadQualifiers(Context& cx, const Record& record) {
  if (!find(record.attributes, AttributeKind::RayPayload) || !cx.options.payloadQualifiers)
    return;
  for (const Field& field : record.fields) {
    const Record* inner = field.type->record;
    const bool isPayload = inner && find(inner->attributes, AttributeKind::RayPayload);
    if (isPayload && (field.payloadAccess.read | field.payloadAccess.write) != 0)
      cx.error(field.loc, "'{}' is a payload itself, and cannot have payload qualifiers", field.name);
  }
}

} // namespace dxilc::sema
