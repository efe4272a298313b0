// A rename is made only if every shader that it touches is shown to mean the same afterwards.

#include "hlsl/index/raw_tokens.h"
#include "hlsl/index/vocabulary.h"
#include "host/lsp/features.h"
#include "host/lsp/search.h"

namespace dxilc::lsp {
namespace {

template <class... Args> [[noreturn]] void refuse(fmt::format_string<Args...> pattern, Args&&... args) {
  throw Refusal{Refusal::Code::Failed, fmt::format(pattern, std::forward<Args>(args)...)};
}

std::span<const index::Occurrence> requireRenamable(Workspace& workspace, const json::value& params) {
  const std::span<const index::Occurrence> occurrences = workspace.occurrencesAt(params);
  if (occurrences.empty())
    refuse("there is no name here that the compiler has read");
  if (occurrences.front().identity == SourceLoc::None)
    refuse("this name is built in");
  return occurrences;
}

/// The function around a declaration.
std::optional<index::Span> reachOf(const index::Index& index, const std::vector<index::OutlineItem>& items,
                                   const index::Span& declaration) {
  for (const index::OutlineItem& item : items) {
    const index::Kind kind = item.meaning.kind;
    if (kind == index::Kind::Function || kind == index::Kind::Method) {
      if (const index::Span extent = index::extentOf(index.analysis(), item.meaning); extent.holds(declaration))
        return extent;
    } else if (const std::optional<index::Span> inner = reachOf(index, item.children, declaration)) {
      return inner;
    }
  }
  return std::nullopt;
}

class Renamer {
public:
  Renamer(Workspace& workspace, Document& document, std::span<const index::Occurrence> start, std::string newName)
      : workspace_(workspace), newName_(std::move(newName)), kind_(start.front().meaning.kind),
        search_(workspace, document, start, newName_) {
    const index::Index& index = workspace.indexOf(document);
    const std::vector<index::Span> definitions = index.definitionsOf(start.front());
    if ((kind_ == index::Kind::Local || kind_ == index::Kind::Parameter) && !definitions.empty())
      if (const std::optional<index::Span> reach = reachOf(index, index.outline(), definitions.front()))
        reach_ = {{workspace.files.keyOf(reach->file->path), reach->begin},
                  {workspace.files.keyOf(reach->file->path), reach->end}};
  }

  json::object run() {
    const bool isWord = !newName_.empty() && newName_[0] > '9' && std::ranges::all_of(newName_, index::isWordCharacter);
    if (!isWord || std::ranges::count(index::keywordNames(), newName_) != 0)
      refuse("'{}' cannot be a name", newName_);
    // A macro's name in unread text is a new place, which yet other shaders may read.
    for (size_t known = 0; std::exchange(known, search_.places.size()) != search_.places.size();)
      checkShaders();
    if (std::ranges::none_of(search_.places, [](const auto& place) { return place.second; }))
      refuse("no file defines '{}'", search_.name);
    return makeEdits();
  }

private:
  void checkShaders() {
    search_.extendToOtherShaders();
    std::set<FileKey> files;
    for (const Search::Reading& reading : search_.readings) {
      checkSightings(reading);
      if (!reading.identities.empty())
        files.insert(reading.files.begin(), reading.files.end());
    }
    for (const FileKey& file : files)
      checkUnreadText(file);
  }

  std::string describe(const Place& place) const {
    return fmt::format("{}:{}", place.file,
                       workspace_.files.textOf(place.file)->positionOf(place.offset, Encoding::Utf8).line + 1);
  }

  void checkSightings(const Search::Reading& reading) const {
    const std::string& name = search_.name;
    for (const Search::Sighting& sighting : reading.sightings) {
      if (!reading.identities.contains(sighting.identity) && !search_.places.contains(sighting.place))
        continue;
      if (sighting.place.file.empty())
        refuse("'{}' is defined by an option or by the compiler", name);
      if (sighting.isPasted)
        refuse("the macro at {} makes '{}' with ##", describe(sighting.place), name);
      if (sighting.isShared || sighting.identity == SourceLoc::None)
        refuse("'{}' at {} also means something else", name, describe(sighting.place));
    }
    if (!reading.identities.empty() && isNamedByOptions(*reading.shader))
      refuse("the options of '{}' name '{}'", reading.shader->options().input, name);
  }

  bool isNamedByOptions(const Shader& shader) const {
    const driver::Options& options = shader.options();
    const auto hasName = [&](const std::string& value) {
      return std::ranges::count(index::lexRaw(value), search_.name, &index::RawToken::text) != 0;
    };
    if (kind_ == index::Kind::Macro)
      return hasName(options.source.capturedMacro);
    return (kind_ == index::Kind::Function || kind_ == index::Kind::Namespace) &&
           ((shader.hasProfile() && hasName(options.entryPoint)) || std::ranges::any_of(options.exports, hasName));
  }

  /// Inactive text, macros and templates that are never used, and code with errors may all name the thing.
  void checkUnreadText(const FileKey& file) {
    const std::shared_ptr<const Text> text = workspace_.files.textOf(file);
    const std::vector<index::RawToken> tokens = index::lexRaw(text->bytes());
    const std::string quoted = '"' + search_.name + '"';
    const bool isMember = kind_ == index::Kind::Field || kind_ == index::Kind::Method;
    for (size_t at = 0; at < tokens.size(); ++at) {
      const std::string_view word = tokens[at].text;
      if (word == quoted && kind_ == index::Kind::Function)
        refuse("a string at {} names '{}'", describe({file, tokens[at].offset}), search_.name);
      // A macro replaces its name wherever that stands.
      if (word == newName_ && kind_ == index::Kind::Macro)
        refuse("'{}' is already a name at {}", word, describe({file, tokens[at].offset}));
      if ((word != search_.name && word != newName_) || isNoReference(tokens, at))
        continue;
      const Place place{file, tokens[at].offset};
      const bool isUnread = !search_.understood.contains(place);
      if (kind_ == index::Kind::Macro && isUnread)
        search_.places.emplace(place, false);
      else if (isUnread && (isMember || at == 0 || !tokens[at - 1].is(index::TokenKind::Period)) &&
               (!reach_ || (reach_->first < place && place < reach_->second)))
        refuse("'{}' also stands at {}, in code that no shader checks", word, describe(place));
    }
  }

  static bool isNoReference(const std::vector<index::RawToken>& tokens, size_t at) {
    const u32 place = tokens[at].placeInDirective;
    const bool isInHeaderName = place > 3 && tokens[at + 2 - place].text == "include";
    return place == 2 || isInHeaderName || index::isMacroParameter(tokens, at);
  }

  json::object makeEdits() const {
    json::object changes;
    Files renamed = workspace_.files;
    const auto length = static_cast<u32>(search_.name.size());
    for (auto place = search_.places.begin(); place != search_.places.end();) {
      const FileKey file = place->first.file;
      const std::shared_ptr<const Text> text = workspace_.files.textOf(file);
      json::array& edits = changes[workspace_.uriOf(file)].emplace_array();
      std::string after;
      u32 copied = 0;
      for (; place != search_.places.end() && place->first.file == file; ++place) {
        const u32 offset = place->first.offset;
        edits.push_back(
            json::object{{"range", workspace_.rangeOf(*text, {offset, offset + length})}, {"newText", newName_}});
        after.append(text->bytes(), copied, offset - copied).append(newName_);
        copied = offset + length;
      }
      renamed.overlay(file, after.append(text->bytes(), copied));
    }
    for (const Search::Reading& reading : search_.readings)
      if (index::Index(reading.shader->request(), renamed).hashOfBindings() != reading.hashOfBindings)
        refuse("'{}' would clash with another name in '{}'", newName_, reading.shader->options().input);
    return {{"changes", std::move(changes)}};
  }

  Workspace& workspace_;
  std::string newName_;
  index::Kind kind_;
  Search search_;
  /// For a local or a parameter, its function.
  std::optional<std::pair<Place, Place>> reach_;
};

} // namespace

json::value answerPrepareRename(Workspace& workspace, const json::value& params) {
  const index::Span& span = requireRenamable(workspace, params).front().span;
  return workspace.rangeOf(*workspace.files.textOf(workspace.documentOf(params).key), {span.begin, span.end});
}

json::value answerRename(Workspace& workspace, const json::value& params) {
  // Files may have changed with no word from the editor.
  workspace.project.forgetFiles();
  Document& document = workspace.documentOf(params);
  document.findings.index.reset();
  const std::span<const index::Occurrence> start = requireRenamable(workspace, params);
  std::string newName = stringOf(params.at("newName"));
  if (newName == workspace.indexOf(document).analysis().symbols.text(start.front().meaning.name))
    return nullptr;
  return Renamer(workspace, document, start, std::move(newName)).run();
}

} // namespace dxilc::lsp
