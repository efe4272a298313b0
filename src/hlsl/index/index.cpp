#include "hlsl/index/index.h"

#include "hlsl/index/raw_tokens.h"

namespace dxilc::index {
namespace {

/// Sets of declarations of one thing, each known by its first.
class Identities {
public:
  SourceLoc of(SourceLoc loc) const {
    for (auto link = earlier_.find(loc); link != earlier_.end(); link = earlier_.find(loc))
      loc = link->second;
    return loc;
  }
  void join(SourceLoc a, SourceLoc b) {
    if (a = of(a), b = of(b); a != b && a != SourceLoc::None && b != SourceLoc::None)
      earlier_[std::max(a, b)] = std::min(a, b);
  }

private:
  HashMap<SourceLoc, SourceLoc> earlier_;
};

void flatten(const std::vector<OutlineItem>& items, HashMap<SourceLoc, const Meaning*>& declarations) {
  for (const OutlineItem& item : items) {
    if (item.meaning.name != Symbol::Empty)
      declarations[item.meaning.declaration] = &item.meaning;
    flatten(item.children, declarations);
  }
}

bool isDefinition(const Meaning& meaning) {
  if (const auto* function = meaning.written ? meaning.written->tryAs<syntax::FunctionDecl>() : nullptr)
    return function->body != nullptr;
  const auto* record = meaning.written ? meaning.written->tryAs<syntax::RecordDecl>() : nullptr;
  return !record || record->isDefinition;
}

/// A file's index, and an offset.
using Place = std::pair<u32, u32>;

Place placeOf(const Occurrence& occurrence) { return {occurrence.span.file->index, occurrence.span.begin}; }

std::span<const Occurrence> between(std::span<const Occurrence> all, Place begin, Place end) {
  return {std::ranges::lower_bound(all, begin, {}, placeOf), std::ranges::lower_bound(all, end, {}, placeOf)};
}

} // namespace

Index::Index(const Request& request, preprocess::FileSystem& files) : analysis_(request, files) {
  Recorder recorder;
  analysis_.check(&recorder);
  constants_ = std::move(recorder.constants);
  outline_ = outlineOf(analysis_.unit);
  addNames(recorder);
  addMacros();
  const auto key = [](const Occurrence& o) {
    return std::tuple(placeOf(o), o.isPasted, o.identity, o.meaning.name, !o.declares);
  };
  std::ranges::stable_sort(occurrences_, {}, key);
  const auto isSame = [](const Occurrence& a, const Occurrence& b) {
    return a.span == b.span && a.identity == b.identity && a.meaning.name == b.meaning.name;
  };
  occurrences_.erase(std::unique(occurrences_.begin(), occurrences_.end(), isSame), occurrences_.end());
}

void Index::add(const Mention& mention) {
  const std::string_view name = analysis_.symbols.text(mention.meaning.name);
  Occurrence occurrence{mention, analysis_.spellingAt(mention.loc, name.size())};
  const std::string_view text = occurrence.span.file->text;
  // An operator's name is several tokens.
  if (name.empty() || !isWordCharacter(name.back()))
    return;
  if (text.substr(occurrence.span.begin, name.size()) != name || isWordCharacter(text.data()[occurrence.span.end])) {
    occurrence.isPasted = true;
    occurrence.span = analysis_.siteAt(mention.loc, 0);
  }
  occurrences_.push_back(occurrence);
}

void Index::addNames(Recorder& recorder) {
  HashMap<SourceLoc, const Meaning*> written;
  flatten(outline_, written);
  const std::vector<Mention> mentions = recorder.takeMentions();
  occurrences_.reserve(mentions.size() + written.size() + analysis_.journal.macros.size());
  for (const Mention& mention : mentions)
    add(mention);
  for (const auto& [loc, meaning] : written)
    add({loc, true, *meaning});

  Identities identities;
  for (const auto& [earlier, later] : recorder.redeclarations)
    identities.join(earlier, later);
  boost::unordered_flat_set<SourceLoc> declarations;
  HashMap<Place, SourceLoc> bySpelling;
  for (const Occurrence& occurrence : occurrences_) {
    if (!occurrence.declares)
      continue;
    declarations.insert(occurrence.loc);
    // Each use of a macro, and each reading of a header, declares anew what the author wrote once.
    if (!occurrence.isPasted)
      identities.join(bySpelling.try_emplace(placeOf(occurrence), occurrence.loc).first->second, occurrence.loc);
  }
  // A specialisation, a using-declaration and the definition of a static member each look up what they declare.
  for (const Occurrence& occurrence : occurrences_)
    if (!occurrence.declares && declarations.contains(occurrence.loc))
      identities.join(occurrence.loc, occurrence.meaning.declaration);

  for (Occurrence& occurrence : occurrences_) {
    occurrence.identity = identities.of(occurrence.meaning.declaration);
    if (const auto found = written.find(occurrence.declares ? occurrence.loc : occurrence.meaning.declaration);
        found != written.end()) {
      occurrence.meaning.kind = found->second->kind;
      occurrence.meaning.written = found->second->written;
    }
  }
}

void Index::addMacros() {
  HashMap<Symbol, SourceLoc> firstMentions;
  for (const preprocess::Journal::MacroMention& macro : analysis_.journal.macros)
    firstMentions.try_emplace(macro.name, macro.loc);
  for (const preprocess::Journal::MacroMention& macro : analysis_.journal.macros) {
    const size_t count = occurrences_.size();
    add({macro.loc, macro.role == preprocess::Journal::Role::Definition, {macro.name, Kind::Macro, macro.definition}});
    if (occurrences_.size() != count)
      occurrences_.back().identity = firstMentions[macro.name];
  }
}

std::span<const Occurrence> Index::occurrencesIn(const SourceFile& file) const {
  return between(occurrences_, {file.index, 0}, {file.index + 1, 0});
}

std::span<const Occurrence> Index::occurrencesAt(const SourceFile& file, u32 offset) const {
  while (offset != 0 && offset <= file.text.size() && isWordCharacter(file.text[offset - 1]))
    --offset;
  return between(occurrences_, {file.index, offset}, {file.index, offset + 1});
}

std::vector<Span> Index::definitionsOf(const Occurrence& occurrence) const {
  const Meaning& meaning = occurrence.meaning;
  if (meaning.isBuiltin())
    return {};
  if (meaning.kind == Kind::Macro)
    return {analysis_.spellingAt(meaning.declaration, analysis_.symbols.text(meaning.name).size())};
  std::vector<Span> definitions, declarations;
  for (const Occurrence& other : occurrences_)
    if (other.declares && other.identity == occurrence.identity)
      (isDefinition(other.meaning) ? definitions : declarations).push_back(other.span);
  return definitions.empty() ? declarations : definitions;
}

std::vector<Span> Index::inactiveTextOf(const SourceFile& file) const {
  std::vector<Span> spans;
  for (const preprocess::Journal::InactiveText& skipped : analysis_.journal.inactive) {
    Span span = analysis_.siteAt(skipped.begin, 0);
    if (span.file != &file)
      continue;
    span.end = analysis_.siteAt(skipped.end, 0).begin;
    span.begin = static_cast<u32>(std::min(file.text.find('\n', span.begin), file.text.size()) + 1);
    if (span.end != file.text.size())
      span.end = static_cast<u32>(file.text.rfind('\n', span.end) + 1);
    // Another reading of the file may have taken the text. An #elif within it may test macros.
    const auto isTest = [](const Occurrence& name) { return name.meaning.kind == Kind::Macro && !name.declares; };
    if (span.begin < span.end &&
        std::ranges::all_of(between(occurrences_, {file.index, span.begin}, {file.index, span.end}), isTest))
      spans.push_back(span);
  }
  std::ranges::sort(spans, {}, &Span::begin);
  spans.erase(std::unique(spans.begin(), spans.end()), spans.end());
  return spans;
}

std::span<const sema::Number> Index::valueOf(const sema::Variable& variable) const {
  const auto found = constants_.find(variable.loc);
  return found == constants_.end() ? std::span<const sema::Number>() : found->second;
}

size_t Index::hashOfBindings() const {
  size_t hash = boost::hash_value(std::pair(analysis_.source.tokens.size(), analysis_.diagnostics.errorCount()));
  for (const Occurrence& occurrence : occurrences_) {
    // The places of macros count bytes, which a new name moves.
    const bool isMacro = occurrence.meaning.kind == Kind::Macro;
    hash += isMacro ? 1 : boost::hash_value(std::pair(occurrence.loc, occurrence.identity));
  }
  return hash;
}

} // namespace dxilc::index
