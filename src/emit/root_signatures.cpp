#include "emit/root_signatures.h"

#include "container/root_signature.h"

namespace dxilc::emit {
namespace {

using container::RootSignatureUse;

class RootSignatureCompiler {
public:
  RootSignatureCompiler(const Options& options, Diagnostics& diagnostics)
      : version_(options.rootSignatureVersion.atLeast(1, 1) ? container::RootSignatureVersion::V1_1
                                                            : container::RootSignatureVersion::V1_0),
        diagnostics_(diagnostics) {}

  std::vector<u8> compile(std::string_view text, SourceLoc loc, RootSignatureUse use,
                          const dxil::Shader* shader = nullptr) {
    try {
      const container::RootSignature signature = container::parseRootSignature(text, version_, use);
      if (const std::optional<std::string> fault =
              shader ? verifyRootSignature(signature, *shader) : verifyRootSignature(signature))
        diagnostics_.error(loc, "invalid root signature: {}", *fault);
      return writeRootSignature(signature);
    } catch (const container::RootSignatureSyntaxError& error) {
      diagnostics_.error(loc, "root signature error at character {}: {}", error.offset + 1, error.message);
      return {};
    }
  }

private:
  container::RootSignatureVersion version_;
  Diagnostics& diagnostics_;
};

} // namespace

void emitRootSignatures(const ir::Module& source, Program& program, const Options& options, Diagnostics& diagnostics) {
  RootSignatureCompiler compiler(options, diagnostics);
  dxil::Shader& shader = program.shader;
  for (size_t index = 0; index < source.entryPoints.size(); ++index) {
    const ir::EntryPoint& entry = source.entryPoints[index];
    const bool isReplaced = !options.rootSignature.empty() && !shader.isLibrary();
    const std::string_view text = isReplaced ? options.rootSignature : entry.rootSignature;
    const SourceLoc loc = isReplaced ? options.rootSignatureLoc : entry.rootSignatureLoc;
    if (text.empty() && loc == SourceLoc::None)
      continue;
    if (shader.isLibrary())
      shader.entryPoints[index].rootSignature = compiler.compile(text, loc, RootSignatureUse::Shader);
    else
      program.rootSignature = compiler.compile(text, loc, RootSignatureUse::Shader, &shader);
  }
  for (ops::Subobject& subobject : shader.subobjects) {
    const bool isLocal = subobject.kind == ops::SubobjectKind::LocalRootSignature;
    if (isLocal || subobject.kind == ops::SubobjectKind::GlobalRootSignature)
      subobject.rootSignature =
          compiler.compile(subobject.strings.front(), subobject.loc,
                           isLocal ? RootSignatureUse::LocalSubobject : RootSignatureUse::GlobalSubobject);
  }
}

} // namespace dxilc::emit
