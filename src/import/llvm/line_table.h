#pragma once

#include "base/source_manager.h"
#include "import/llvm/import.h"
#include "ir/builder.h"

#include <map>

namespace llvm {
class DILocation;
class DIScope;
class Function;
class Instruction;
} // namespace llvm

namespace dxilc::llvm_import {

class FlowPlan;

/// The text that Clang 23 stores with its debug information, or else one empty file. The main file is the first.
std::vector<SourceText> sourceTextsOf(const llvm::Module& source);

/// Turns LLVM's lines and columns into places of a SourceManager. Blanks stand for the text that the IR lacks.
class LineTable {
public:
  LineTable(const llvm::Module& source, std::span<const FlowPlan> functions, SourceManager& sources);

  SourceLoc placeOf(const llvm::DILocation& location) const;
  /// Of the function that holds the location, before any inlining.
  SourceLoc definitionAround(const llvm::DILocation& location) const;

private:
  struct File {
    /// By line, from 0: first the length that it needs, and then its place.
    std::vector<u32> lines;
  };

  void note(const llvm::DIScope& scope, u32 line, u32 column);
  SourceLoc placeOf(const llvm::DIScope& scope, u32 line, u32 column) const;

  std::map<std::string_view, File> files_;
  u64 size_ = 0;
};

/// Locates what a builder appends, and records the calls that LLVM has expanded around it.
class Locator {
public:
  /// With no table it does nothing.
  Locator(const LineTable* table, ir::Builder& builder, ir::Function& function)
      : table_(table), builder_(builder), function_(function) {}

  void moveTo(const llvm::Instruction& instruction) {
    if (table_)
      locate(instruction);
  }

private:
  struct OpenCall {
    const llvm::DILocation* site = nullptr;
    ir::ScopeId callee = ir::ScopeId::None;
    ir::LocationId location = ir::LocationId::None;
  };

  void locate(const llvm::Instruction& instruction);
  ir::ScopeId scopeAround(const llvm::DILocation& location);

  const LineTable* table_;
  ir::Builder& builder_;
  ir::Function& function_;
  /// Outermost first.
  std::vector<OpenCall> open_;
  std::map<SourceLoc, ir::ScopeId> scopes_;
};

} // namespace dxilc::llvm_import
