#pragma once

#include "run/trace/source_model.h"
#include "run/trace/thread_view.h"
#include "run/trace/trace.h"

namespace dxilc::trace {

/// Follows the thread from line to line, and after each prints the variables that it changed.
class Printer {
public:
  Printer(const SourceModel& model, std::span<const container::StoredFile> sources, const Options& options,
          Output output);

  /// The thread is about to run code of `place`, or has ended if that has no scope. With `loops` it has gone back.
  void arrive(const Place& place, bool loops, const ThreadView& thread);
  /// The thread is about to write some bytes of groupshared memory.
  void noteSharedWrite(u64 pointer, u64 size) { sharedWrites_.emplace_back(pointer, size); }

private:
  enum class Selection : u8 { InScope, Parameters };

  void cross(const Scope* from, const Place& to, const ThreadView& thread);
  void enter(const Place& place);
  void showChanges(const Place& place, Selection selection, const ThreadView& thread);
  std::vector<Variable*> visibleAt(const Place& place, Selection selection) const;
  std::string describe(Variable& variable);
  std::string describeParts(const Variable& variable, std::vector<u64> changed) const;
  std::vector<u64> cellsWrittenIn(const Variable& variable) const;
  void printHeading(const Place& place);
  std::string_view textOf(const Place& place);

  const SourceModel& model_;
  std::span<const container::StoredFile> sources_;
  const Options& options_;
  Output output_;
  std::map<std::string_view, std::vector<std::string_view>> linesByFile_;
  Place current_;
  /// Of the last heading, with the scope of its function.
  Place heading_;
  u64 visits_ = 1;
  std::vector<std::pair<u64, u64>> sharedWrites_;
};

} // namespace dxilc::trace
