#include "dxilc/dxilc.h"
#include "host/embed/embed.h"

#include <algorithm>

struct dxilc_compiler {
  dxilc::embed::CachePool caches;
};

struct dxilc_library {
  /// Null if the data was damaged.
  dxilc::driver::Library decoded;
  std::string fault;
};

struct dxilc_result {
  dxilc::driver::Result products;
  /// Views of `products.messages`.
  std::vector<dxilc_diagnostic> diagnostics;
};

namespace dxilc::capi {
namespace {

dxilc_diagnostic viewOf(const driver::Message& message) {
  const dxilc_severity severity = message.severity == Severity::Error     ? DXILC_SEVERITY_ERROR
                                  : message.severity == Severity::Warning ? DXILC_SEVERITY_WARNING
                                                                          : DXILC_SEVERITY_NOTE;
  return {severity, message.text.c_str(), message.code.c_str(), message.file.c_str(), message.line, message.column};
}

template <class Bytes> dxilc_buffer bufferOf(const Bytes& bytes) { return {bytes.data(), bytes.size()}; }

bool isDangling(dxilc_buffer buffer) { return !buffer.data && buffer.size != 0; }

template <class T> bool holdsNull(const T* const* first, size_t count) {
  return isDangling({first, count}) || std::count(first, first + count, nullptr) != 0;
}

std::string_view textOf(dxilc_buffer buffer) { return {static_cast<const char*>(buffer.data), buffer.size}; }

template <class Work> driver::Result attempt(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (...) {
    return driver::failure("the work was stopped by an exception");
  }
}

template <class Work> dxilc_result* resultOf(const Work& work) noexcept {
  try {
    auto result = std::make_unique<dxilc_result>();
    result->products = attempt(work);
    for (const driver::Message& message : result->products.messages)
      result->diagnostics.push_back(viewOf(message));
    return result.release();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

dxilc_result* inspect(driver::Result (&action)(std::span<const u8>), dxilc_buffer file) {
  return resultOf([&] {
    return isDangling(file) ? driver::failure("the data is null")
                            : action({static_cast<const u8*>(file.data), file.size});
  });
}

std::optional<FileContents> readHeader(const dxilc_request& request, const std::string& path) {
  dxilc_buffer contents{};
  if (request.include && request.include(request.include_context, path.c_str(), &contents) && !isDangling(contents))
    return FileContents{std::string(textOf(contents))};
  return request.include_from_disk ? preprocess::DiskFileSystem().read(path) : std::nullopt;
}

driver::Result compile(const dxilc_request& request) {
  if (isDangling(request.source))
    return driver::failure("the source is null");
  if (holdsNull(request.arguments, request.argument_count))
    return driver::failure("an argument is null");
  const std::vector<std::string> arguments(request.arguments, request.arguments + request.argument_count);
  const embed::FileReader read = [&](const std::string& path) { return readHeader(request, path); };
  return embed::compile({.source = textOf(request.source),
                         .sourceName = request.source_name ? request.source_name : "",
                         .arguments = arguments,
                         .readHeader = read,
                         .readData = read,
                         .searchesDisk = request.include_from_disk,
                         .caches = request.compiler ? &request.compiler->caches : nullptr})
      .result;
}

dxilc_library load(const char* name, dxilc_buffer file) {
  if (!name || isDangling(file))
    return {.fault = "the name or the data of a library is null"};
  try {
    return {embed::loadLibrary(name, {static_cast<const u8*>(file.data), file.size})};
  } catch (driver::LibraryError& error) {
    return {.fault = std::move(error.message)};
  }
}

driver::Result link(std::span<const dxilc_library* const> libraries, std::span<const char* const> words) {
  std::vector<driver::Library> decoded;
  for (const dxilc_library* library : libraries)
    if (!decoded.emplace_back(library->decoded))
      return driver::failure(library->fault);
  const std::vector<std::string> arguments(words.begin(), words.end());
  return embed::compile({.arguments = arguments, .libraries = decoded}).result;
}

} // namespace
} // namespace dxilc::capi

using namespace dxilc;

dxilc_compiler* dxilc_compiler_create() { return new (std::nothrow) dxilc_compiler; }

void dxilc_compiler_free(dxilc_compiler* compiler) { delete compiler; }

dxilc_result* dxilc_compile(const dxilc_request* request) {
  return capi::resultOf([&] { return request ? capi::compile(*request) : driver::failure("the request is null"); });
}

dxilc_library* dxilc_library_create(const char* name, const void* data, size_t size) {
  try {
    return new dxilc_library(capi::load(name, {data, size}));
  } catch (const std::exception&) {
    return nullptr;
  }
}

void dxilc_library_free(dxilc_library* library) { delete library; }

dxilc_result* dxilc_link(const dxilc_library* const* libraries, size_t library_count, const char* const* arguments,
                         size_t argument_count) {
  return capi::resultOf([&] {
    if (library_count == 0 || capi::holdsNull(libraries, library_count) || capi::holdsNull(arguments, argument_count))
      return driver::failure("there is no library, or a library or an argument is null");
    return capi::link({libraries, library_count}, {arguments, argument_count});
  });
}

dxilc_result* dxilc_validate(const void* data, size_t size) { return capi::inspect(embed::validate, {data, size}); }

dxilc_result* dxilc_disassemble(const void* data, size_t size) {
  return capi::inspect(embed::disassemble, {data, size});
}

dxilc_result* dxilc_reflect(const void* data, size_t size) { return capi::inspect(embed::reflect, {data, size}); }

bool dxilc_result_succeeded(const dxilc_result* result) { return result && result->products.succeeded; }

dxilc_buffer dxilc_result_output(const dxilc_result* result, dxilc_output output) {
  using capi::bufferOf;
  if (!result)
    return {"", 0};
  const driver::Result& products = result->products;
  switch (output) {
  case DXILC_OUTPUT_CONTAINER: return bufferOf(products.container);
  case DXILC_OUTPUT_DIAGNOSTICS: return bufferOf(products.diagnostics);
  case DXILC_OUTPUT_LISTING: return bufferOf(products.listing);
  case DXILC_OUTPUT_PREPROCESSED: return bufferOf(products.preprocessed);
  case DXILC_OUTPUT_REFLECTION: return bufferOf(products.reflection);
  case DXILC_OUTPUT_ROOT_SIGNATURE: return bufferOf(products.rootSignature);
  case DXILC_OUTPUT_SHADER_HASH: return bufferOf(products.shaderHash);
  case DXILC_OUTPUT_REPORT: return bufferOf(products.report);
  case DXILC_OUTPUT_REFLECTION_JSON: return bufferOf(products.reflectionJson);
  case DXILC_OUTPUT_PDB: return bufferOf(products.pdb);
  case DXILC_OUTPUT_DEBUG_NAME: return bufferOf(products.debugName);
  }
  return {"", 0};
}

const dxilc_diagnostic* dxilc_result_diagnostic(const dxilc_result* result, size_t index) {
  return result && index < result->diagnostics.size() ? &result->diagnostics[index] : nullptr;
}

const char* dxilc_result_dependency(const dxilc_result* result, size_t index) {
  return result && index < result->products.dependencies.size() ? result->products.dependencies[index].c_str()
                                                                : nullptr;
}

void dxilc_result_free(dxilc_result* result) { delete result; }

const char* dxilc_version() { return driver::versionText().data(); }
