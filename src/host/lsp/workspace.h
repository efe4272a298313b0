#pragma once

#include "hlsl/index/index.h"
#include "host/driver/message.h"
#include "host/lsp/json.h"
#include "host/lsp/project.h"

#include <map>

namespace dxilc::lsp {

/// Offsets in a file.
struct Extent {
  u32 begin = 0;
  u32 end = 0;
};

/// A file that the editor has open.
struct Document {
  /// What a check or a compile found in the present texts.
  struct Findings {
    bool isChecked = false;
    std::vector<driver::Message> messages;
    /// For each header, the name in the document's #include that leads to it.
    HashMap<FileKey, Extent> inclusions;
    /// Those of a whole compile that is still to be started.
    std::optional<driver::Options> toCompile;
    /// By the names of the resources that the compile kept, as in "t3, space1".
    std::optional<HashMap<std::string, std::string>> registers;
    /// Made on demand.
    std::unique_ptr<index::Index> index;
  };

  std::string uri;
  FileKey key;
  json::value version;
  /// As which it is checked. Null until that is needed.
  std::shared_ptr<const Shader> shader;
  /// By its last check, in order.
  std::vector<FileKey> reads;
  std::string missingHeaders;
  /// Counts the changes to any text, up to the last that concerns this document.
  u64 revision = 0;
  Findings findings;
};

/// Thrown to answer a request with an error.
struct Refusal {
  enum class Code : int {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    NotInitialized = -32002,
    Failed = -32803
  };

  Code code;
  std::string message;
};

/// All that the server knows.
class Workspace {
public:
  void open(const std::string& uri, json::value version, std::string text);
  void edit(Document& document, std::string text);
  void close(const Document& document);
  /// A file on disk has changed.
  void notice(const FileKey& file);
  /// After the settings have changed.
  void chooseShadersAgain();

  FileKey keyOfUri(const std::string& uri);
  std::string uriOf(const FileKey& file) const;
  /// The one that a message's parameters name. Throws Refusal if it is not open.
  Document& documentOf(const json::value& params);
  u32 offsetOf(const Document& document, const json::value& position);

  const Shader& shaderOf(Document& document);
  const index::Index& indexOf(Document& document);
  /// Null if the analysis has not read the file.
  const SourceFile* fileIn(const index::Analysis& analysis, const FileKey& file);
  /// Those of the name at a request's position.
  std::span<const index::Occurrence> occurrencesAt(const json::value& params);

  json::object rangeOf(const Text& text, Extent extent) const;
  /// Null for a text that the compiler made.
  json::value locationOf(const index::Span& span);

  Files files;
  Project project{files};
  Encoding encoding = Encoding::Utf16;
  std::map<FileKey, Document> documents;

private:
  void outdate(const FileKey& file);
  void outdate(Document& document);

  u64 revision_ = 0;
};

} // namespace dxilc::lsp
