#include "host/lsp/search.h"

namespace dxilc::lsp {

Search::Search(Workspace& workspace, Document& document, std::span<const index::Occurrence> start,
               std::string_view otherName)
    : workspace_(workspace), otherName_(otherName) {
  const index::Index& index = workspace.indexOf(document);
  name = index.analysis().symbols.text(start.front().meaning.name);
  read(document.shader, index);
  for (const index::Occurrence& occurrence : start)
    readings.front().identities.insert(occurrence.identity);
  spread(readings.front());
}

void Search::read(std::shared_ptr<const Shader> shader, const index::Index& index) {
  Reading reading{std::move(shader), index.hashOfBindings(), filesOf(index.analysis(), workspace_.files)};
  std::vector<Sighting>& sightings = reading.sightings;
  for (const index::Occurrence& occurrence : index.occurrences()) {
    const std::string_view text = index.analysis().symbols.text(occurrence.meaning.name);
    if (text != name && text != otherName_)
      continue;
    const SourceFile& file = *occurrence.span.file;
    const Place place{index::isSynthetic(file) ? "" : workspace_.files.keyOf(file.path), occurrence.span.begin};
    understood.insert(place);
    if (text != name)
      continue;
    const bool isShared = !sightings.empty() && sightings.back().place == place;
    if (isShared)
      sightings.back().isShared = true;
    sightings.push_back({place, occurrence.identity, occurrence.declares, occurrence.isPasted, isShared});
  }
  readings.push_back(std::move(reading));
}

/// Returns whether it found a new place.
bool Search::spread(Reading& reading) {
  for (const Sighting& sighting : reading.sightings)
    if (!sighting.isShared && places.contains(sighting.place))
      reading.identities.insert(sighting.identity);
  const size_t known = places.size();
  for (const Sighting& sighting : reading.sightings)
    if (reading.identities.contains(sighting.identity) && !sighting.place.file.empty())
      places[sighting.place] |= sighting.declares;
  return places.size() != known;
}

void Search::extendToOtherShaders() {
  for (bool hasGrown = true; std::exchange(hasGrown, false);) {
    for (const auto& [place, declares] : places)
      if (searchedFiles_.insert(place.file).second)
        for (const std::shared_ptr<const Shader>& shader : workspace_.project.shadersReading(place.file))
          if (std::ranges::count(readings, shader, &Reading::shader) == 0)
            read(shader, index::Index(shader->request(), workspace_.files));
    for (Reading& reading : readings)
      hasGrown |= spread(reading);
  }
}

} // namespace dxilc::lsp
