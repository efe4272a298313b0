#include "ops/exports.h"

#include "base/lists.h"

namespace dxilc::ops {
namespace {

/// A command line spells a symbol's first byte as an escape.
constexpr std::string_view escapedSymbolPrefix = "\\01?";

std::string_view withoutMangling(std::string_view name) {
  if (!name.starts_with(escapedSymbolPrefix))
    return name;
  name.remove_prefix(escapedSymbolPrefix.size());
  return name.substr(0, name.find('@'));
}

} // namespace

std::string_view ExportRequest::functionName() const { return withoutMangling(internal); }

bool ExportRequest::allows(std::string_view symbol) const {
  return !internal.starts_with(escapedSymbolPrefix) ||
         (symbol.starts_with("\1?") && symbol.substr(2) == internal.substr(escapedSymbolPrefix.size()));
}

std::vector<ExportRequest> parseExports(std::span<const std::string_view> options, Diagnostics& diagnostics) {
  std::vector<ExportRequest> requests;
  for (const std::string_view option : options) {
    for (const std::string_view item : splitList(option, ';')) {
      const size_t equals = item.find('=');
      if (equals == 0 || equals == item.size() - 1)
        diagnostics.fatal(SourceLoc::None, "-exports takes NAME or NAME[,NAME...]=INTERNAL, not '{}'", item);
      if (equals == std::string_view::npos)
        requests.push_back({withoutMangling(item), item});
      else
        for (const std::string_view name : splitList(item.substr(0, equals), ','))
          requests.push_back({withoutMangling(name), item.substr(equals + 1)});
    }
  }
  return requests;
}

void checkExportsAreMet(std::span<const ExportRequest> requests, Diagnostics& diagnostics) {
  for (const ExportRequest& request : requests)
    if (!request.isMet)
      diagnostics.fatal(SourceLoc::None, "-exports names '{}', which the library cannot export", request.internal);
}

} // namespace dxilc::ops
