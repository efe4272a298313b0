#pragma once

#include "dxil/emit/emit.h"
#include "ir/builder.h"
#include "ir/verifier.h"

#include <gtest/gtest.h>

namespace dxilc::emit {

/// A module of one function, built by hand.
struct Fixture {
  explicit Fixture(Stage stage = Stage::Compute) {
    module.target.stage = stage;
    if (stage == Stage::Library)
      module.exports = {ir::FunctionId{0}};
    else
      module.entryPoints.push_back({.name = "main", .function = ir::FunctionId{0}, .properties = {stage}});
  }

  /// Null after an error.
  std::unique_ptr<Program> emit() {
    if (builder.isReachable())
      builder.ret();
    EXPECT_EQ(ir::verify(module, function), "");
    try {
      return emitProgram(module, options, diagnostics);
    } catch (const CompileAborted&) {
      return nullptr;
    }
  }

  ir::Module module;
  ir::Function& function = module.functions.emplace_back(ir::Function{"main"});
  ir::Builder builder{module, function.body};
  Options options;
  Diagnostics diagnostics;
};

} // namespace dxilc::emit
