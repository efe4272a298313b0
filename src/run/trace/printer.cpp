#include "run/trace/printer.h"

#include "base/text.h"

#include <algorithm>
#include <utility>

namespace dxilc::trace {
namespace {

/// A variable of more scalars is shown in parts, and of those only so many after one line.
constexpr size_t maxCellsShownWhole = 16, maxPartsShown = 16;

template <class... Args> std::string formatLine(fmt::format_string<Args...> pattern, Args&&... args) {
  return printable(fmt::format(pattern, std::forward<Args>(args)...)) + '\n';
}

std::vector<std::string_view> trimmedLinesOf(std::string_view text) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF", blanks = " \t";
  text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : !text.empty());
    line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
    lines.push_back(line.substr(0, line.find_last_not_of(blanks) + 1));
  }
  return lines;
}

/// DXC may spell one path in two ways in one module.
std::string comparablePath(std::string_view spelling) {
  std::string path(spelling);
  std::ranges::replace(path, '\\', '/');
  while (path.starts_with("./"))
    path.erase(0, 2);
  return path;
}

const Scope* callerOf(const Scope& function) { return function.call.scope ? function.call.scope->function : nullptr; }

std::string callChainOf(const Scope& function) {
  std::string chain(function.name);
  for (const Scope* caller = callerOf(function); caller; caller = callerOf(*caller))
    chain = fmt::format("{} > {}", caller->name, chain);
  return chain;
}

Place lineOf(const Place& place) { return {place.scope ? place.scope->function : nullptr, place.file, place.line}; }

} // namespace

Printer::Printer(const SourceModel& model, std::span<const container::StoredFile> sources, const Options& options,
                 Output output)
    : model_(model), sources_(sources), options_(options), output_(std::move(output)) {}

void Printer::arrive(const Place& place, bool loops, const ThreadView& thread) {
  if (place == current_ && !loops)
    return;
  if (current_.scope)
    showChanges(current_, Selection::InScope, thread);
  sharedWrites_.clear();
  if (loops)
    heading_ = {};
  if (place.scope) {
    cross(lineOf(current_).scope, place, thread);
    enter(place);
    if (options_.watched.empty())
      printHeading(place);
  }
  current_ = place;
}

/// A call and a function's heading may have no code of their own, but results and parameters belong to them.
void Printer::cross(const Scope* from, const Place& to, const ThreadView& thread) {
  std::vector<const Scope*> entered;
  for (const Scope* target = to.scope->function; from != target;) {
    if (from && (!target || from->callDepth >= target->callDepth)) {
      if (from->call.scope && lineOf(from->call) != lineOf(to))
        showChanges(from->call, Selection::InScope, thread);
      from = callerOf(*from);
    } else {
      entered.push_back(target);
      target = callerOf(*target);
    }
  }
  for (size_t i = entered.size(); i-- > 0;) {
    if (entered[i]->call.scope && lineOf(entered[i]->call) != heading_ && options_.watched.empty())
      printHeading(entered[i]->call);
    if (entered[i]->declaration != lineOf(to))
      showChanges(entered[i]->declaration, Selection::Parameters, thread);
  }
}

/// The variables of a scope that the thread had left are new ones.
void Printer::enter(const Place& place) {
  for (Scope* scope = place.scope; scope; scope = scope->parent ? scope->parent : scope->call.scope) {
    if (scope->lastVisit != visits_)
      for (Variable* variable : scope->variables)
        variable->shown.clear();
    scope->lastVisit = visits_ + 1;
  }
  ++visits_;
}

void Printer::showChanges(const Place& place, Selection selection, const ThreadView& thread) {
  enter(place);
  std::string text;
  for (Variable* variable : visibleAt(place, selection)) {
    thread.reload(*variable);
    text += describe(*variable);
  }
  if (text.empty())
    return;
  printHeading(place);
  output_(text);
}

std::vector<Variable*> Printer::visibleAt(const Place& place, Selection selection) const {
  std::vector<Variable*> visible;
  for (const Scope* scope = place.scope; scope; scope = scope->parent)
    visible.insert(visible.begin(), scope->variables.begin(), scope->variables.end());
  std::erase_if(visible, [&](const Variable* local) {
    const bool isDeclaredLater = local->file == place.file && local->line > place.line;
    return !local->isParameter && (selection == Selection::Parameters || isDeclaredLater);
  });
  std::ranges::copy_if(model_.globals, std::back_inserter(visible), [&](const Variable* global) {
    return global->owner == dxil::MetadataId::Null || global->owner == place.scope->function->node;
  });
  if (!options_.watched.empty())
    std::erase_if(visible, [&](const Variable* each) { return std::ranges::count(options_.watched, each->name) == 0; });
  return visible;
}

/// The lines that tell what has changed since it was last shown.
std::string Printer::describe(Variable& variable) {
  const bool isNew = variable.shown.empty();
  std::vector<u64> changed;
  if (std::exchange(variable.isTouched, false)) {
    variable.shown.resize(variable.cells.size());
    for (size_t i = 0; i < variable.cells.size(); ++i)
      if (std::exchange(variable.shown[i], variable.cells[i]) != variable.cells[i])
        changed.push_back(variable.type->cells[i]);
  }
  const bool isIntroduced = isNew && !variable.shown.empty() && !variable.isGlobal;
  if (changed.empty() && !isIntroduced && !(options_.showsAll && !variable.isGlobal))
    return {};

  const Type& type = *variable.type;
  const bool hasParts = type.kind == Type::Kind::Array || type.kind == Type::Kind::Struct;
  const bool isSmall = type.cells.size() <= maxCellsShownWhole;
  const bool isMostlyNew = isNew || changed.size() * 2 > type.cells.size();
  if (options_.showsAll || changed.empty() || (!variable.isGroupShared && isSmall && isMostlyNew) || !hasParts)
    return formatLine("    {} {}{} = {}", type.name, variable.name, type.suffix, spell({type, variable.cells}));
  return describeParts(variable, std::move(changed));
}

std::string Printer::describeParts(const Variable& variable, std::vector<u64> changed) const {
  const bool isWatched = !options_.watched.empty();
  size_t changedByOthers = 0;
  if (variable.isGroupShared && !isWatched) {
    const std::vector<u64> written = cellsWrittenIn(variable);
    changedByOthers = std::erase_if(changed, [&](u64 offset) { return !std::ranges::binary_search(written, offset); });
  }
  const std::vector<NamedPart> parts = partsHolding({*variable.type, variable.cells}, changed);
  const size_t count = isWatched ? parts.size() : std::min(parts.size(), maxPartsShown);
  std::string text;
  for (const auto& [path, value] : std::span(parts).first(count))
    text += formatLine("    {} {}{} = {}", value.type->name, variable.name, path, spell(value));
  if (count < parts.size())
    text += formatLine("    ... and {} more of {}", parts.size() - count, variable.name);
  if (changedByOthers != 0)
    text += formatLine("    ... other threads changed {} scalar{} of {}", changedByOthers,
                       changedByOthers == 1 ? "" : "s", variable.name);
  return text;
}

/// Their offsets, in ascending order.
std::vector<u64> Printer::cellsWrittenIn(const Variable& variable) const {
  std::vector<u64> offsets;
  for (const auto& [pointer, size] : sharedWrites_) {
    for (const Storage* storage : variable.storages) {
      const u64 start = pointer - storage->pointer;
      auto link =
          std::ranges::lower_bound(storage->links, start, {}, [](auto& each) { return u64{each.field.offset}; });
      for (; link != storage->links.end() && link->field.offset - start < size; ++link)
        offsets.push_back(variable.type->cells[link->cell]);
    }
  }
  std::ranges::sort(offsets);
  return offsets;
}

void Printer::printHeading(const Place& place) {
  if (std::exchange(heading_, lineOf(place)) == lineOf(place))
    return;
  const std::string_view text = textOf(place);
  output_(formatLine("{}:{} in {}{}{}", comparablePath(place.file), place.line, callChainOf(*place.scope->function),
                     text.empty() ? "" : ": ", text));
}

std::string_view Printer::textOf(const Place& place) {
  const auto [entry, isNew] = linesByFile_.try_emplace(place.file);
  if (isNew)
    for (const container::StoredFile& file : sources_)
      if (comparablePath(file.path) == comparablePath(place.file))
        entry->second = trimmedLinesOf(file.text);
  return place.line - 1 < entry->second.size() ? entry->second[place.line - 1] : std::string_view();
}

} // namespace dxilc::trace
