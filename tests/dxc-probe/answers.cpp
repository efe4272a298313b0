#include "dxc-probe/answers.h"

#include <boost/locale/encoding_utf.hpp>
#include <cwchar>

namespace dxilc::probe {
namespace {

constexpr std::string_view outputNames[] = {"none",          "object",  "errors",      "PDB",        "hash",
                                            "listing",       "HLSL",    "text",        "reflection", "root signature",
                                            "extra outputs", "remarks", "time report", "time trace"};

std::string traitsOf(IDxcBlob& blob) {
  std::string traits = "blob";
  if (const auto encoded = query<IDxcBlobEncoding>(blob)) {
    Bool isKnown = false;
    CodePage codePage = CodePage::Unknown;
    encoded->GetEncoding(&isKnown, &codePage);
    if (isKnown)
      traits += fmt::format(" in code page {}", static_cast<u32>(codePage));
  }
  if (query<IDxcBlobUtf8>(blob))
    traits += ", a UTF-8 string";
  if (query<IDxcBlobWide>(blob))
    traits += ", a wide string";
  return traits;
}

u32 wordAt(std::string_view bytes, size_t at) { return partCodeOf(bytes.substr(at, 4)); }

std::string outlineOfContainer(std::string_view file) {
  constexpr size_t digestAt = 4, digestSize = 16, countAt = 28, offsetsAt = 32;
  const bool isSigned = file.substr(digestAt, digestSize).find_first_not_of('\0') != file.npos;
  std::string text = isSigned ? "a signed container of" : "an unsigned container of";
  for (size_t part = 0; part < wordAt(file, countAt); ++part)
    text += fmt::format(" {}", file.substr(wordAt(file, offsetsAt + 4 * part), 4));
  return text;
}

std::string outlineOfBytes(std::string_view bytes) {
  if (bytes.starts_with("DXBC"))
    return outlineOfContainer(bytes);
  if (bytes.starts_with("Microsoft C/C++ MSF"))
    return "a PDB";
  if (bytes.starts_with("STAT"))
    return bytes.size() > 8 + wordAt(bytes, 4) ? "a STAT part and more" : "a STAT part";
  return bytes.empty() ? "empty" : "filled";
}

std::string describeOutput(IDxcResult& result, OutputKind kind) {
  void* object = nullptr;
  IDxcBlobWide* nameBlob = nullptr;
  const Status status = result.GetOutput(kind, IDxcBlob::id, &object, &nameBlob);
  const Ref<IDxcBlob> blob(static_cast<IDxcBlob*>(object));
  const Ref<IDxcBlobWide> name(nameBlob);
  std::string text = blob ? outline(*blob) : describe(status);
  constexpr size_t digitsOfHash = 32;
  if (name && std::wcsspn(name->GetStringPointer(), L"0123456789abcdef") == digitsOfHash)
    text += ", named by its hash and " + quoted(name->GetStringPointer() + digitsOfHash);
  else if (name)
    text += ", named " + quoted(name->GetStringPointer());
  return text;
}

} // namespace

std::string describe(Status status) {
  return status == Status::Ok ? "ok" : fmt::format("{:#010x}", static_cast<u32>(status));
}

std::string describe(IDxcBlob& blob) {
  std::string text = fmt::format("{}, {}", traitsOf(blob), quoted(bytesOf(blob)));
  if (const auto string = query<IDxcBlobUtf8>(blob))
    text += fmt::format(", {} of length {}", quoted(string->GetStringPointer()), string->GetStringLength());
  if (const auto string = query<IDxcBlobWide>(blob))
    text += fmt::format(", {} of length {}", quoted(string->GetStringPointer()), string->GetStringLength());
  return text;
}

std::string outline(IDxcBlob& blob) {
  return fmt::format("{}, {}", traitsOf(blob), blob.GetBufferPointer() ? outlineOfBytes(bytesOf(blob)) : "null");
}

std::string describe(IDxcOperationResult& operation) {
  Status status = Status::Failed;
  operation.GetStatus(&status);
  const Ref<IDxcResult> result = query<IDxcResult>(operation);
  const bool hasPrimary = take<IDxcBlob>(&operation, &IDxcOperationResult::GetResult).get();
  const bool hasErrors = take<IDxcBlobEncoding>(&operation, &IDxcOperationResult::GetErrorBuffer).get();
  std::string text = fmt::format(
      "status {}, primary {}{}{}, {} outputs", describe(status), outputNames[static_cast<u32>(result->PrimaryOutput())],
      hasPrimary ? "" : ", no result", hasErrors ? "" : ", no error buffer", result->GetNumOutputs());
  for (u32 kind = 0; kind < std::size(outputNames); ++kind)
    if (result->HasOutput(OutputKind{kind}) & 0xff)
      text += fmt::format("\n  {}: {}", outputNames[kind], describeOutput(*result, OutputKind{kind}));
  return text;
}

std::string quoted(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes)
    text += byte >= ' ' && byte <= '~' ? std::string(1, byte) : fmt::format("<{:x}>", static_cast<u8>(byte));
  return '"' + text + '"';
}

std::string quoted(WideText text) { return quoted(boost::locale::conv::utf_to_utf<char>(text)); }

void startSection(std::string_view title) { fmt::print("\n# {}\n", title); }

void say(std::string_view question, const std::string& answer) {
  fmt::print("{}: {}\n", question, answer);
  // So that a crash shows its question.
  std::fflush(stdout);
}

std::string commandOf(const Arguments& arguments) {
  std::string command;
  for (const WideText argument : arguments)
    command += (command.empty() ? "" : " ") + boost::locale::conv::utf_to_utf<char>(argument);
  return command;
}

} // namespace dxilc::probe
