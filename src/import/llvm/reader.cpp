#include "import/llvm/reader.h"

#include "import/llvm/dialects.h"
#include "import/llvm/respell.h"
#include "import/llvm/tokens.h"
#include "import/llvm/unsupported.h"

#include <llvm/AsmParser/LLParser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

namespace dxilc::llvm_import {
namespace {

bool isBitcode(llvm::StringRef contents) {
  return contents.size() >= 4 && llvm::isBitcode(contents.bytes_begin(), contents.bytes_end());
}

/// The text of the first node of !llvm.ident.
llvm::StringRef identityIn(llvm::StringRef text) {
  const llvm::StringRef node = text.split("\n!llvm.ident = !{!").second.take_while(llvm::isDigit);
  return node.empty() ? "" : text.split(fmt::format("\n!{} = ", node.str())).second.split('\n').first;
}

/// Takes `ve` out of a data layout as it is read.
auto layoutFilterFor(ParsedModule& parsed) {
  return [&parsed](llvm::StringRef, llvm::StringRef layout) -> std::optional<std::string> {
    llvm::SmallVector<llvm::StringRef> parts(llvm::split(layout, '-'));
    parsed.alignsVectorsAsElements = llvm::is_contained(parts, "ve");
    llvm::erase(parts, "ve");
    return llvm::join(parts, "-");
  };
}

void parseText(const std::string& contents, ParsedModule& parsed) {
  const std::string text = respellText(contents);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), {});
  llvm::SMDiagnostic error;
  llvm::LLParser parser(text, sources, error, parsed.module.get(), nullptr, parsed.module->getContext());
  if (parser.Run(/*UpgradeDebugInfo=*/false, layoutFilterFor(parsed)))
    throw Unsupported{.message = fmt::format("{}\n{}", error.getMessage().str(), error.getLineContents().str()),
                      .line = static_cast<u32>(std::max(error.getLineNo(), 0)),
                      .column = static_cast<u32>(error.getColumnNo() + 1)};
}

void verify(llvm::Module& module) {
  std::string faults;
  llvm::raw_string_ostream stream(faults);
  bool hasBrokenDebugInfo = false;
  if (llvm::verifyModule(module, &stream, &hasBrokenDebugInfo)) {
    const auto broken = llvm::find_if(module, [](const llvm::Function& function) {
      return !function.isDeclaration() && llvm::verifyFunction(function);
    });
    const std::string place = broken != module.end() ? fmt::format("in function '{}': ", broken->getName().str()) : "";
    fail("{}the IR is not valid: {}", place, llvm::StringRef(faults).rtrim().str());
  }
  if (hasBrokenDebugInfo)
    llvm::StripDebugInfo(module);
}

} // namespace

u32 versionOf(const std::string& contents) {
  std::string number;
  if (!isBitcode(contents))
    number = identityIn(contents).split("clang version ").second;
  else if (const auto producer = llvm::expectedToOptional(llvm::getBitcodeProducerString({contents, ""})))
    number = llvm::StringRef(*producer).split("LLVM").second;
  u32 major = 0;
  return llvm::StringRef(number).consumeInteger(10, major) ? 0 : major;
}

ParsedModule readModule(const std::string& contents, const std::string& name, llvm::LLVMContext& context) {
  ParsedModule parsed;
  if (isBitcode(contents)) {
    const std::string bitcode = versionOf(contents) > LLVM_VERSION_MAJOR ? respellBitcode(contents) : contents;
    parsed.module =
        orFail(llvm::getOwningLazyBitcodeModule(llvm::MemoryBuffer::getMemBufferCopy(bitcode, name), context, false,
                                                false, llvm::ParserCallbacks(layoutFilterFor(parsed))));
    // Reading the whole module at once would verify it before its intrinsics are adapted.
    for (llvm::Function& function : *parsed.module)
      orFail(function.materialize());
  } else {
    parsed.module = std::make_unique<llvm::Module>(name, context);
    parseText(contents, parsed);
  }
  adaptIntrinsics(*parsed.module);
  for (llvm::Function& function : *parsed.module) {
    spillChosenHandles(function);
    repairTokens(function);
  }
  dropDebugVariables(*parsed.module);
  orFail(parsed.module->materializeAll());
  verify(*parsed.module);
  if (parsed.module->getDataLayoutStr().empty())
    parsed.module->setDataLayout(parsed.module->getTargetTriple().computeDataLayout());
  return parsed;
}

} // namespace dxilc::llvm_import
