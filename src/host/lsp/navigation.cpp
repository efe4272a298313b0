#include "host/lsp/features.h"
#include "host/lsp/search.h"

namespace dxilc::lsp {
namespace {

/// The start of the header that is named at the position, or null.
json::value headerAt(Workspace& workspace, const json::value& params) {
  Document& document = workspace.documentOf(params);
  const index::Analysis& analysis = workspace.indexOf(document).analysis();
  const u32 offset = workspace.offsetOf(document, params.at("position"));
  const index::Span cursor{workspace.fileIn(analysis, document.key), offset, offset};
  for (const preprocess::Journal::Inclusion& inclusion : analysis.journal.inclusions)
    if (inclusion.file && analysis.siteAt(inclusion.loc, inclusion.name.size()).holds(cursor))
      return workspace.locationOf({inclusion.file});
  return nullptr;
}

Extent extentAt(const Place& place, const Search& search) {
  return {place.offset, place.offset + static_cast<u32>(search.name.size())};
}

} // namespace

json::value answerDefinition(Workspace& workspace, const json::value& params) {
  const std::span<const index::Occurrence> occurrences = workspace.occurrencesAt(params);
  if (occurrences.empty())
    return headerAt(workspace, params);
  const index::Index& index = workspace.indexOf(workspace.documentOf(params));
  json::array locations;
  for (const index::Occurrence& occurrence : occurrences)
    for (const index::Span& span : index.definitionsOf(occurrence))
      if (json::value location = workspace.locationOf(span); !location.is_null())
        locations.push_back(std::move(location));
  return locations;
}

json::value answerHighlight(Workspace& workspace, const json::value& params) {
  const std::span<const index::Occurrence> occurrences = workspace.occurrencesAt(params);
  if (occurrences.empty())
    return nullptr;
  Document& document = workspace.documentOf(params);
  const Search search(workspace, document, occurrences);
  json::array highlights;
  for (const auto& [place, declares] : search.places)
    if (place.file == document.key)
      highlights.push_back(
          json::object{{"range", workspace.rangeOf(*workspace.files.textOf(place.file), extentAt(place, search))}});
  return highlights;
}

json::value answerReferences(Workspace& workspace, const json::value& params) {
  const std::span<const index::Occurrence> occurrences = workspace.occurrencesAt(params);
  if (occurrences.empty())
    return nullptr;
  const index::Meaning& meaning = occurrences.front().meaning;
  Search search(workspace, workspace.documentOf(params), occurrences);
  if (meaning.kind != index::Kind::Local && meaning.kind != index::Kind::Parameter &&
      occurrences.front().identity != SourceLoc::None)
    search.extendToOtherShaders();
  const bool wantsDeclarations = find(params, "/context/includeDeclaration") != false;
  json::array locations;
  std::map<FileKey, std::shared_ptr<const Text>> texts;
  for (const auto& [place, declares] : search.places) {
    std::shared_ptr<const Text>& text = texts[place.file];
    if (!text)
      text = workspace.files.textOf(place.file);
    if (wantsDeclarations || !declares)
      locations.push_back(json::object{{"uri", workspace.uriOf(place.file)},
                                       {"range", workspace.rangeOf(*text, extentAt(place, search))}});
  }
  return locations;
}

} // namespace dxilc::lsp
