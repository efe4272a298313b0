#include "import/llvm/line_table.h"

#include "import/llvm/flow_plan.h"
#include "import/llvm/metadata.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace dxilc::llvm_import {
namespace {

/// Lines and columns together, over all files.
constexpr u64 mostPlaces = 1U << 26;

const llvm::DISubprogram& functionAround(const llvm::DILocation& location) {
  return *location.getScope()->getSubprogram();
}

} // namespace

std::vector<SourceText> sourceTextsOf(const llvm::Module& source) {
  constexpr std::string_view list = "dx.source.contents";
  std::vector<SourceText> texts;
  const llvm::NamedMDNode* files = source.getNamedMetadata(list);
  for (u32 i = 0; files && i < files->getNumOperands(); ++i) {
    NodeReader file(*files->getOperand(i), list);
    texts.push_back({file.text(), file.text()});
  }
  if (texts.empty())
    texts.push_back({source.getSourceFileName(), {}});
  return texts;
}

LineTable::LineTable(const llvm::Module& source, std::span<const FlowPlan> functions, SourceManager& sources) {
  llvm::DenseSet<const llvm::DILocation*> seen;
  for (const FlowPlan& function : functions) {
    for (const FlowPlan::Node& node : function.nodes()) {
      for (const llvm::Instruction& instruction : *node.block) {
        for (const llvm::DILocation* at = instruction.getDebugLoc(); at && seen.insert(at).second;
             at = at->getInlinedAt()) {
          note(*at->getScope(), at->getLine(), at->getColumn());
          note(functionAround(*at), functionAround(*at).getLine(), 1);
        }
      }
    }
  }

  const std::vector<SourceText> stored = sourceTextsOf(source);
  u32 start = 1;
  for (auto& [path, file] : files_) {
    const auto found = std::ranges::find(stored, path, &SourceText::path);
    llvm::StringRef rest = found != stored.end() ? found->text : "", line;
    std::string text;
    for (u32& lengthThenPlace : file.lines) {
      std::tie(line, rest) = rest.split('\n');
      const u32 length = std::exchange(lengthThenPlace, start + static_cast<u32>(text.size()));
      text.append(line).append(length - std::min<size_t>(length, line.size()), ' ').push_back('\n');
    }
    const SourceFile& added = sources.addFile(std::string(path), std::move(text));
    sources.beginSegment({&added, added.path, SourceLoc{start}});
    start += static_cast<u32>(added.text.size());
  }
}

void LineTable::note(const llvm::DIScope& scope, u32 line, u32 column) {
  if (line == 0)
    return;
  std::vector<u32>& lines = files_[scope.getFilename()].lines;
  size_ += line - std::min<size_t>(line, lines.size());
  if (size_ > mostPlaces)
    fail("the debug information spans more than {} lines and columns", mostPlaces);
  lines.resize(std::max<size_t>(lines.size(), line));
  size_ += column - std::min(column, lines[line - 1]);
  lines[line - 1] = std::max(lines[line - 1], column);
}

SourceLoc LineTable::placeOf(const llvm::DIScope& scope, u32 line, u32 column) const {
  return line == 0 ? SourceLoc::None
                   : SourceLoc{files_.at(scope.getFilename()).lines[line - 1] + std::max(column, 1U) - 1};
}

SourceLoc LineTable::placeOf(const llvm::DILocation& location) const {
  return placeOf(*location.getScope(), location.getLine(), location.getColumn());
}

SourceLoc LineTable::definitionAround(const llvm::DILocation& location) const {
  return placeOf(functionAround(location), functionAround(location).getLine(), 1);
}

void Locator::locate(const llvm::Instruction& instruction) {
  llvm::SmallVector<const llvm::DILocation*> chain;
  for (const llvm::DILocation* at = instruction.getDebugLoc(); at; at = at->getInlinedAt())
    chain.push_back(at);
  builder_.setLocation(chain.empty() ? SourceLoc::None : table_->placeOf(*chain.front()));
  if (chain.empty())
    return;
  std::reverse(chain.begin(), chain.end());
  // Clang's entry point has no scope of its own, only that of the function which it wraps.
  if (const llvm::DISubprogram& outermost = functionAround(*chain.front());
      function_.loc == SourceLoc::None || outermost.getName() == llvm::StringRef(function_.name))
    function_.loc = table_->definitionAround(*chain.front());

  size_t depth = 0;
  while (depth < std::min(open_.size(), chain.size() - 1) && open_[depth].site == chain[depth])
    ++depth;
  if (depth == open_.size() && depth + 1 == chain.size())
    return;
  open_.resize(depth);
  const auto innermost = [&] { return open_.empty() ? OpenCall{} : open_.back(); };
  for (; depth + 1 < chain.size(); ++depth) {
    const ir::Location site{table_->placeOf(*chain[depth]), innermost().callee, innermost().location};
    open_.push_back({chain[depth], scopeAround(*chain[depth + 1]), builder_.module().debug->add(site)});
  }
  builder_.enterScope(innermost().callee, innermost().location);
}

ir::ScopeId Locator::scopeAround(const llvm::DILocation& location) {
  ir::Module& module = builder_.module();
  const auto [known, isNew] = scopes_.try_emplace(table_->definitionAround(location));
  if (isNew)
    known->second = module.debug->add(
        ir::Scope{.loc = known->first, .name = module.arena.save(functionAround(location).getName())});
  return known->second;
}

} // namespace dxilc::llvm_import
