#pragma once

#include "hlsl/index/outline.h"
#include "hlsl/index/recorder.h"

namespace dxilc::index {

/// A name where it is written. One in a macro or a template may have several occurrences, each with another identity.
struct Occurrence : Mention {
  Span span;
  /// The same for all occurrences of one thing, and for all macros of one name. None for what is built in.
  SourceLoc identity = SourceLoc::None;
  /// `##` made the name, so `span` is the use of that macro.
  bool isPasted = false;
};

/// Every name of a source and its headers, with what it means.
class Index {
public:
  Index(const Request& request, preprocess::FileSystem& files);

  const Analysis& analysis() const { return analysis_; }
  const std::vector<OutlineItem>& outline() const { return outline_; }
  /// In the order of the files and their text.
  std::span<const Occurrence> occurrences() const { return occurrences_; }
  std::span<const Occurrence> occurrencesIn(const SourceFile& file) const;
  /// Those of the name that holds the offset, or ends at it.
  std::span<const Occurrence> occurrencesAt(const SourceFile& file, u32 offset) const;
  /// What defines the thing, or else what declares it.
  std::vector<Span> definitionsOf(const Occurrence& occurrence) const;
  /// Whole lines, which conditionals left out.
  std::vector<Span> inactiveTextOf(const SourceFile& file) const;
  /// Empty unless it is a constant.
  std::span<const sema::Number> valueOf(const sema::Variable& variable) const;
  /// Renaming leaves it as it is, unless some name then means another thing.
  size_t hashOfBindings() const;

private:
  void addNames(Recorder& recorder);
  void addMacros();
  void add(const Mention& mention);

  Analysis analysis_;
  std::vector<OutlineItem> outline_;
  std::vector<Occurrence> occurrences_;
  ConstantValues constants_;
};

} // namespace dxilc::index
