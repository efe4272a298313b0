#pragma once

#include "base/target.h"
#include "dxil/module/format_error.h"

#include <array>
#include <span>
#include <string>
#include <vector>

// The DXBC file. Its readers throw dxil::FormatError.

namespace dxilc::dxil {
class Module;
}

namespace dxilc::container {

using Bytes = std::span<const u8>;
using Digest = std::array<u8, 16>;

constexpr u32 fourCC(const char (&text)[5]) { return text[0] | text[1] << 8 | text[2] << 16 | text[3] << 24; }

/// A file may hold other codes too.
enum class PartKind : u32 {
  FeatureInfo = fourCC("SFI0"),
  InputSignature = fourCC("ISG1"),
  OutputSignature = fourCC("OSG1"),
  PatchConstantSignature = fourCC("PSG1"),
  PipelineStateValidation = fourCC("PSV0"),
  RootSignature = fourCC("RTS0"),
  RuntimeData = fourCC("RDAT"),
  CompilerVersion = fourCC("VERS"),
  Statistics = fourCC("STAT"),
  DebugProgram = fourCC("ILDB"),
  DebugName = fourCC("ILDN"),
  SourceInfo = fourCC("SRCI"),
  PdbInfo = fourCC("PDBI"),
  PrivateData = fourCC("PRIV"),
  ResourceDefinitions = fourCC("RDEF"),
  ShaderHash = fourCC("HASH"),
  Program = fourCC("DXIL")
};

/// The four characters, with '?' for any that cannot be printed.
std::string nameOf(PartKind kind);

/// A view of a part's contents.
struct Part {
  PartKind kind{};
  Bytes data;
  /// Of `data` in the file. Only reading sets it.
  u64 offset = 0;
};

/// A view of a file.
struct Container {
  Digest digest{};
  std::vector<Part> parts;

  /// The first part of that kind, or null.
  const Part* find(PartKind kind) const;
};

/// Whether the bytes start with "DXBC".
bool isContainer(Bytes file);
Container readContainer(Bytes file);

/// Lays out the parts in order, with a digest of zeros.
std::vector<u8> writeContainer(std::span<const Part> parts);

/// The digest that signs a container. `file` must have been read or written as one.
Digest computeDigest(Bytes file);
void sign(std::span<u8> file);

/// The contents of a DXIL, STAT or ILDB part.
struct Program {
  Stage stage = Stage::Compute;
  Version shaderModel;
  Version dxilVersion;
  Bytes bitcode;
  /// Of `bitcode` in the file. Only reading sets it.
  u64 bitcodeOffset = 0;
};

Program readProgram(const Part& part);
/// Takes the contents of such a part, or else bare bitcode.
Program readLoneProgram(Bytes file);
dxil::Module readModule(const Program& program);
std::vector<u8> writeProgram(const Program& program);

/// The contents of a HASH part. DXC's digest is `md5` of the program's bitcode.
struct ShaderHash {
  bool includesSource = false;
  Digest digest{};
};

ShaderHash readShaderHash(const Part& part);
std::vector<u8> writeShaderHash(const ShaderHash& hash);

/// Plain MD5.
Digest md5(Bytes data);
std::string hexadecimalOf(const Digest& digest);

} // namespace dxilc::container
