#include "dxil/emit/root_signatures.h"

#include "dxil/container/root_signature.h"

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
      return verified(container::parseRootSignature(text, version_, use), loc, shader);
    } catch (const container::RootSignatureSyntaxError& error) {
      diagnostics_.error(loc, "root signature error at character {}: {}", error.offset + 1, error.message);
      return {};
    }
  }

  /// Empty if the entry point has none.
  std::vector<u8> compile(const ir::EntryPoint& entry, const dxil::Shader* shader) {
    if (entry.parsedRootSignature)
      return verified(*entry.parsedRootSignature, entry.loc, shader);
    if (entry.rootSignature.empty() && entry.rootSignatureLoc == SourceLoc::None)
      return {};
    return compile(entry.rootSignature, entry.rootSignatureLoc, RootSignatureUse::Shader, shader);
  }

private:
  std::vector<u8> verified(const container::RootSignature& signature, SourceLoc loc, const dxil::Shader* shader) {
    if (const std::optional<std::string> fault =
            shader ? container::verifyRootSignature(signature, *shader) : container::verifyRootSignature(signature))
      diagnostics_.error(loc, "invalid root signature: {}", *fault);
    return container::writeRootSignature(signature);
  }

  container::RootSignatureVersion version_;
  Diagnostics& diagnostics_;
};

} // namespace

void emitRootSignatures(const ir::Module& source, Program& program, const Options& options, Diagnostics& diagnostics) {
  RootSignatureCompiler compiler(options, diagnostics);
  dxil::Shader& shader = program.shader;
  const dxil::Shader* const shaderToFit = options.rootSignatureMustFit ? &shader : nullptr;
  if (shader.isLibrary()) {
    for (size_t index = 0; index < source.entryPoints.size(); ++index)
      shader.entryPoints[index].rootSignature = compiler.compile(source.entryPoints[index], nullptr);
  } else if (options.rootSignature.empty() && options.rootSignatureLoc == SourceLoc::None) {
    program.rootSignature = compiler.compile(source.entryPoints.front(), shaderToFit);
  } else {
    program.rootSignature =
        compiler.compile(options.rootSignature, options.rootSignatureLoc, RootSignatureUse::Shader, shaderToFit);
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
