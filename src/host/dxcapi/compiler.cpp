#include "host/dxcapi/compiler.h"

#include "host/driver/text_outputs.h"
#include "host/dxcapi/blobs.h"
#include "host/dxcapi/classes.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace dxilc::dxcapi {
namespace {

using driver::Action;

Ref<IDxcBlobEncoding> textBlob(std::string text, const driver::Options& options) {
  if (options.textEncoding == driver::TextEncoding::Utf8)
    return makeUtf8Blob(std::move(text));
  return makeWideBlob(text);
}

OutputKind primaryOutputOf(const driver::Options& options) {
  if (options.action == Action::Preprocess)
    return OutputKind::Hlsl;
  const bool listsFiles = options.action == Action::ListDependencies || !options.outputs.dependencies.empty();
  return listsFiles ? OutputKind::Text : OutputKind::Object;
}

std::string dependencyRuleOf(const driver::Options& options, const driver::Result& products) {
  const std::string& target = options.outputs.object.empty() ? options.input : options.outputs.object;
  std::optional<std::string> rule = driver::makeDependencyRule(target, products.dependencies);
  if (!rule)
    throw Status::InvalidArgument;
  return std::move(*rule);
}

/// The primary output, the errors and the remarks are there even if they are empty.
Ref<Result> resultOfCompile(const driver::Options& options, driver::Result products) {
  const driver::OutputPaths& paths = options.outputs;
  const OutputKind primary = primaryOutputOf(options);
  Ref<Result> result = make<Result>(products.succeeded ? Status::Ok : Status::Failed, primary);
  const auto addBytes = [&](OutputKind kind, std::vector<u8>& bytes, const std::string& name) {
    if (!bytes.empty() || kind == primary)
      result->add(kind, makeBlob(std::move(bytes)), name);
  };
  const auto addText = [&](OutputKind kind, std::string& text, const std::string& name) {
    if (!text.empty() || kind == primary || kind == OutputKind::Errors || kind == OutputKind::Remarks)
      result->add(kind, textBlob(std::move(text), options), name);
  };
  std::string rule = primary == OutputKind::Text && products.succeeded ? dependencyRuleOf(options, products) : "";

  addBytes(OutputKind::Object, products.container, paths.object);
  addText(OutputKind::Errors, products.diagnostics, paths.diagnostics);
  addBytes(OutputKind::Pdb, products.pdb, products.debugName);
  addBytes(OutputKind::ShaderHash, products.shaderHash, paths.shaderHash);
  addText(OutputKind::Disassembly, products.listing, paths.listing);
  addText(OutputKind::Hlsl, products.preprocessed, paths.preprocessed);
  addText(OutputKind::Text, rule, paths.dependencies);
  addBytes(OutputKind::Reflection, products.reflection, paths.reflection);
  if (!options.isRootSignatureTarget)
    addBytes(OutputKind::RootSignature, products.rootSignature, paths.rootSignature);
  // It is DXC's program that makes comments of these lines.
  boost::replace_all(products.report, "; Opening file", "Opening file");
  std::string noReport;
  addText(OutputKind::Remarks, options.timeReport ? noReport : products.report, "");
  addText(OutputKind::TimeReport, options.timeReport ? products.report : noReport, "");
  return result;
}

Ref<Result> resultOfBadArguments(std::string errors) {
  Ref<Result> result = make<Result>(Status::InvalidArgument, OutputKind::None);
  result->add(OutputKind::Errors, makeUtf8Blob(std::move(errors)));
  return result;
}

Ref<IDxcBlobUtf8> listingOf(std::span<const u8> file) {
  require(!lacksProgram(file), Status::MissingProgram);
  driver::Result products = embed::disassemble(file);
  require(products.succeeded, Status::Failed);
  return makeUtf8Blob(std::move(products.listing));
}

bool canTakeResult(const Guid& iid, void** result) {
  return result && (iid == IDxcResult::id || iid == IDxcOperationResult::id);
}

/// Callers often count one or more final zeros.
std::string sourceOf(const Buffer& buffer) {
  std::string text = textOf(buffer);
  text.resize(text.find_last_not_of('\0') + 1);
  return text;
}

Ref<IDxcBlob> load(IDxcIncludeHandler* includes, const std::string& path) {
  IDxcBlob* blob = nullptr;
  return Ref<IDxcBlob>(includes && succeeded(includes->LoadSource(widen(path).c_str(), &blob)) ? blob : nullptr);
}

std::optional<FileContents> loadHeader(IDxcIncludeHandler* includes, const std::string& path) {
  // Handlers that hold headers in memory compare names.
  const Ref<IDxcBlob> blob = load(includes, spellPathAsDxc(path));
  return blob ? std::optional(FileContents{sourceOf(bufferOf(*blob))}) : std::nullopt;
}

std::optional<FileContents> loadData(IDxcIncludeHandler* includes, const std::string& path) {
  const Ref<IDxcBlob> blob = load(includes, path);
  if (!blob)
    return std::nullopt;
  const std::span<const u8> bytes = bytesOf(*blob);
  return FileContents{{bytes.begin(), bytes.end()}};
}

/// Threads may share one.
class Compiler final : public Object<IDxcCompiler3, IDxcCompiler2, VersionInfo> {
public:
  Status Compile(const Buffer* source, const WideText* arguments, u32 argumentCount, IDxcIncludeHandler* includes,
                 const Guid& iid, void** result) override {
    if (!canTakeResult(iid, result))
      return Status::InvalidArgument;
    return answer(iid, result, [&] {
      return compile(required(source), nullptr, arrayOf(arguments, argumentCount), includes, false);
    });
  }

  Status Disassemble(const Buffer* file, const Guid& iid, void** result) override {
    if (!canTakeResult(iid, result))
      return Status::InvalidArgument;
    return answer(iid, result, [&] {
      Ref<Result> listing = make<Result>(Status::Ok, OutputKind::Disassembly);
      listing->add(OutputKind::Disassembly, listingOf(bytesOf(required(file))));
      return listing;
    });
  }

  Status Compile(IDxcBlob* source, WideText sourceName, WideText entryPoint, WideText profile,
                 const WideText* arguments, u32 argumentCount, const Define* defines, u32 defineCount,
                 IDxcIncludeHandler* includes, IDxcOperationResult** result) override {
    return CompileWithDebug(source, sourceName, entryPoint, profile, arguments, argumentCount, defines, defineCount,
                            includes, result, nullptr, nullptr);
  }

  Status Preprocess(IDxcBlob* source, WideText sourceName, const WideText* arguments, u32 argumentCount,
                    const Define* defines, u32 defineCount, IDxcIncludeHandler* includes,
                    IDxcOperationResult** result) override {
    return answer(result, [&] {
      const Ref<IDxcCompilerArgs> all =
          buildArguments(nullptr, nullptr, nullptr, arrayOf(arguments, argumentCount), arrayOf(defines, defineCount));
      const WideText preprocessOnly[] = {L"-P", L"-Fi", L"preprocessed.hlsl"};
      require(succeeded(all->AddArguments(preprocessOnly, std::size(preprocessOnly))), Status::OutOfMemory);
      return compile(bufferOf(required(source)), sourceName, argumentsOf(*all), includes, true);
    });
  }

  Status Disassemble(IDxcBlob* file, IDxcBlobEncoding** listing) override {
    return answer(
        listing, [&] { return listingOf(bytesOf(required(file))); }, Status::InvalidArgument);
  }

  Status CompileWithDebug(IDxcBlob* source, WideText sourceName, WideText entryPoint, WideText profile,
                          const WideText* arguments, u32 argumentCount, const Define* defines, u32 defineCount,
                          IDxcIncludeHandler* includes, IDxcOperationResult** result, wchar_t** debugName,
                          IDxcBlob** debugBlob) override {
    if (debugName)
      *debugName = nullptr;
    if (debugBlob)
      *debugBlob = nullptr;
    return answer(result, [&] {
      const Ref<IDxcCompilerArgs> all = buildArguments(
          nullptr, entryPoint, &required(profile), arrayOf(arguments, argumentCount), arrayOf(defines, defineCount));
      Ref<Result> compiled = compile(bufferOf(required(source)), sourceName, argumentsOf(*all), includes, !debugBlob);
      if (const Result::Output* pdb = compiled->outputOf(OutputKind::Pdb)) {
        if (debugName)
          *debugName = copyForCaller(widen(pdb->name));
        if (debugBlob)
          *debugBlob = retain(*pdb->blob).release();
      }
      return compiled;
    });
  }

private:
  Ref<Result> compile(const Buffer& source, WideText sourceName, std::span<const WideText> wideArguments,
                      IDxcIncludeHandler* includes, bool embedsDebugByDefault) {
    return resultOf(embed::compile({.source = sourceOf(source),
                                    .sourceName = narrow(sourceName),
                                    .arguments = narrowAll(wideArguments),
                                    .readHeader = std::bind_front(loadHeader, includes),
                                    .readData = std::bind_front(loadData, includes),
                                    .caches = &caches_,
                                    .embedsDebugByDefault = embedsDebugByDefault}));
  }

  embed::CachePool caches_;
};

} // namespace

std::vector<std::string> narrowAll(std::span<const WideText> arguments) {
  std::vector<std::string> all;
  for (const WideText argument : arguments)
    all.push_back(narrow(&required(argument)));
  return all;
}

Ref<Result> resultOf(embed::Outcome outcome) {
  return outcome.options ? resultOfCompile(*outcome.options, std::move(outcome.result))
                         : resultOfBadArguments(std::move(outcome.result.diagnostics));
}

Ref<IUnknown> makeCompiler() { return Ref<IDxcCompiler3>(make<Compiler>()); }

} // namespace dxilc::dxcapi
