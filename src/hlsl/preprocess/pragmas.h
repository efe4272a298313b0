#pragma once

#include "hlsl/preprocess/preprocess.h"

#include <span>

namespace dxilc::preprocess {

/// Obeys the pragmas that do not concern the reading of files. Their tokens start at the name and end with End.
class PragmaHandler {
public:
  PragmaHandler(const SymbolTable& symbols, Diagnostics& diagnostics) : symbols_(symbols), diagnostics_(diagnostics) {}

  void handle(std::span<const Token> tokens, SourceMoment moment);
  MatrixPacking packing() const { return packing_; }

private:
  void handlePackMatrix(std::span<const Token> tokens);
  void handleMessage(std::span<const Token> tokens);
  void handleDiagnostic(std::span<const Token> tokens, SourceMoment moment);
  std::string_view textAt(std::span<const Token> tokens, size_t index) const;

  const SymbolTable& symbols_;
  Diagnostics& diagnostics_;
  MatrixPacking packing_ = MatrixPacking::Unset;
  std::vector<WarningLevels> pushed_;
};

} // namespace dxilc::preprocess
