#pragma once

#include "base/format.h"
#include "dxil/container/container.h"
#include "dxil/module/module.h"
#include "dxil/module/names.h"
#include "dxil/module/shader.h"

namespace dxilc::listing {

using dxil::nameIn;

/// Text from a file, with its control characters escaped so that it cannot end a comment.
std::string printable(std::string_view text);

/// Appends one line of comment.
template <class... Args> void comment(std::string& out, fmt::format_string<Args...> pattern, Args&&... args) {
  std::string text;
  vappendFormat(text, pattern, fmt::make_format_args(args...));
  out.append(";").append(printable(text)).append("\n");
}

/// The letters of "xyzw" whose bits are set, with `gap` for each of the others.
std::string componentLetters(u32 mask, std::string_view gap);

// From the container's parts.
void listFeatures(std::string& out, const container::Part& part);
void listSignaturePart(std::string& out, std::string_view title, const container::Part& part);
void listPipelineState(std::string& out, const container::Part& part, Stage stage);

// From the metadata.
void listSignatures(std::string& out, const dxil::Shader& shader);
/// Throws dxil::MetadataError if the types would make the text unreasonably long.
void listBuffers(std::string& out, const dxil::Module& module, const dxil::Shader& shader);
void listBindings(std::string& out, const dxil::Shader& shader);
void listViewIdState(std::string& out, const dxil::Shader& shader);
void listSubobjects(std::string& out, std::span<const ops::Subobject> subobjects);

/// A dxil::InstructionCommenter.
void commentOnInstruction(std::string& out, const dxil::Module& module, const dxil::Function& function, u32 index);

} // namespace dxilc::listing
