#include "import/llvm/entry_points.h"

#include "import/llvm/needed_types.h"
#include "import/llvm/root_signature.h"
#include "import/llvm/unsupported.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace dxilc::llvm_import {
namespace {

constexpr u32 newestShaderModel = 9;

/// Triples and attributes spell stages alike.
Stage stageNamed(llvm::StringRef name) {
  for (const Stage stage : {Stage::Compute, Stage::Vertex, Stage::Pixel, Stage::Library})
    if (stageOfName(name) == stage)
      return stage;
  fail("the stage '{}' is not supported: expected compute, vertex, pixel or library", name.str());
}

std::array<u32, 3> integersIn(const llvm::Function& function, llvm::StringRef attribute) {
  std::array<u32, 3> integers{};
  const llvm::StringRef text = function.getFnAttribute(attribute).getValueAsString();
  llvm::SmallVector<llvm::StringRef, 3> words;
  text.split(words, ',', 2);
  for (size_t i = 0; !text.empty() && i < words.size(); ++i)
    if (words[i].trim().getAsInteger(10, integers[i]))
      fail("in function '{}': \"{}\" must be up to three integers", function.getName().str(), attribute.str());
  return integers;
}

} // namespace

Target targetOf(const llvm::Module& source) {
  const llvm::Triple& triple = source.getTargetTriple();
  if (!triple.isDXIL() || !triple.isShaderModelOS())
    fail("the triple is '{}', but must be like 'dxil-pc-shadermodel6.0-compute'", triple.str());
  const llvm::VersionTuple model = triple.getOSVersion();
  const u32 minor = model.getMinor().value_or(0);
  if (model.getMajor() != 6 || minor > newestShaderModel)
    fail("the shader model must be from 6.0 to 6.{}", newestShaderModel);
  Target target{stageNamed(triple.getEnvironmentName()), {6, static_cast<u8>(minor)}};

  const auto* flag = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(source.getModuleFlag("dx.nativelowprec"));
  target.native16Bit = minor >= 2 && ((flag && !flag->isZero()) || llvm::any_of(source, needs16BitTypes));
  return target;
}

std::vector<llvm::Function*> entryFunctionsOf(llvm::Module& source, Stage stage) {
  std::vector<llvm::Function*> entries;
  for (llvm::Function& function : source)
    if (!function.isDeclaration() && function.hasFnAttribute("hlsl.shader"))
      entries.push_back(&function);
  if (stage != Stage::Library && entries.size() != 1)
    fail("exactly one function must have the attribute \"hlsl.shader\", and {} have", entries.size());
  return entries;
}

bool isExported(const llvm::Function& function) {
  return function.getParent()->getTargetTriple().getEnvironment() == llvm::Triple::Library &&
         !function.isDeclaration() && function.hasExternalLinkage() && function.hasDefaultVisibility() &&
         !function.hasFnAttribute("hlsl.shader");
}

ir::EntryPoint describeEntryPoint(const llvm::Function& function, ir::Module& module) {
  ir::EntryPoint entry{.name = module.arena.save(function.getName())};
  if (!function.arg_empty() || !function.getReturnType()->isVoidTy())
    fail("in function '{}': an entry point cannot have parameters or a result", entry.name);
  const Stage stage = entry.properties.stage = stageNamed(function.getFnAttribute("hlsl.shader").getValueAsString());
  if (stage == Stage::Library || (module.target.stage != Stage::Library && stage != module.target.stage))
    fail("in function '{}': its stage is not one that the triple allows", entry.name);
  if (stage == Stage::Compute) {
    if (!function.hasFnAttribute("hlsl.numthreads"))
      fail("in function '{}': a compute shader needs the attribute \"hlsl.numthreads\"", entry.name);
    entry.properties.threads = integersIn(function, "hlsl.numthreads");
    const auto [min, max, preferred] = integersIn(function, "hlsl.wavesize");
    entry.properties.waveSize = {min, max, preferred};
  }
  entry.parsedRootSignature = rootSignatureOf(function);
  return entry;
}

} // namespace dxilc::llvm_import
