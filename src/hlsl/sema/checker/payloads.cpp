// The read(...) and write(...) qualifiers of a ray payload's fields.

#include "hlsl/sema/checker/declarations.h"

namespace dxilc::sema {
namespace {

using Stages = PayloadAccess::Stages;

/// Why a field's data would come from nowhere or go nowhere, or nothing.
std::string_view faultOfAccess(PayloadAccess access) {
  if (access.write != 0 && access.read == 0)
    return "is written but never read";
  if (access.read != 0 && access.write == 0)
    return "is read but never written";
  if ((access.write & (Stages::ClosestHit | Stages::Miss)) != 0 && (access.read & Stages::Caller) == 0)
    return "is written by closesthit or miss, but not read by the caller";
  if ((access.read & ~Stages::Caller) != 0 && (access.write & (Stages::Caller | Stages::AnyHit)) == 0)
    return "is read by a shader, but not written by the caller or anyhit";
  return {};
}

} // namespace

PayloadAccess checkPayloadAccess(Context& cx, const syntax::VariableDecl& field) {
  PayloadAccess access;
  if (!field.annotations || field.annotations->payloadAccesses.empty())
    return access;
  for (const syntax::PayloadAccess& written : field.annotations->payloadAccesses) {
    u8& stages = written.isWrite ? access.write : access.read;
    if (stages != 0)
      cx.error(written.loc, "'{}' is given twice", written.isWrite ? "write" : "read");
    for (const syntax::PayloadStage stage : written.stages)
      stages |= static_cast<u8>(1U << static_cast<u32>(stage));
  }
  if (const std::string_view fault = faultOfAccess(access); !fault.empty())
    cx.error(field.annotations->payloadAccesses.front().loc, "'{}' {}", cx.text(field.name.symbol), fault);
  return access;
}

void checkPayloadField(Context& cx, const Record& record, const Field& field, const syntax::VariableDecl& decl) {
  if (!cx.options.payloadQualifiers || !find(record.attributes, AttributeKind::RayPayload))
    return;
  const Record* inner = field.type->record;
  const bool isPayload = inner && find(inner->attributes, AttributeKind::RayPayload);
  const bool isQualified = decl.annotations && !decl.annotations->payloadAccesses.empty();
  if (isPayload && isQualified)
    cx.error(field.loc, "'{}' is a payload itself, and cannot have payload qualifiers", field.name);
  else if (!isPayload && !isQualified)
    cx.error(field.loc, "the payload field '{}' needs read(...) and write(...) qualifiers", field.name);
}

} // namespace dxilc::sema
