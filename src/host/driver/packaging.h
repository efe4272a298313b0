#pragma once

// From a program's parts to the files that a compile gives.

#include "dxil/container/part_list.h"
#include "host/driver/compile.h"

namespace dxilc::driver {

/// What debug information is made of.
struct Provenance {
  const SourceManager* sources = nullptr;
  const ir::Module* module = nullptr;
  /// The main file, and then the headers in the order of their paths.
  std::vector<container::SourceText> files;
  /// Of a link into a library: the same program, with the debug information of the inputs.
  emit::Program* debugProgram = nullptr;
};

/// The contents of the files that -setprivate, -setrootsignature and -verifyrootsignature name.
struct EditInputs {
  std::optional<std::vector<u8>> privateData;
  std::optional<std::vector<u8>> rootSignature;
  std::optional<std::vector<u8>> checkedRootSignature;
};

/// Stops the compile if the file cannot be read.
std::vector<u8> readBinary(const std::string& path, preprocess::FileSystem& files, Diagnostics& diagnostics);
EditInputs readEditInputs(const ContainerEdits& edits, preprocess::FileSystem& files, Diagnostics& diagnostics);

/// Adds the parts that identify a compiled program, and makes its PDB.
void addIdentity(container::PartList& parts, emit::Program& program, const Provenance& provenance,
                 const Options& options, Result& result);

/// Copies out what can be had as a file of its own, applies the options that edit a container, and writes it unsigned.
void finishContainer(container::PartList parts, const EditInputs& inputs, const Options& options, Result& result,
                     Diagnostics& diagnostics);

/// A signed container of one RTS0 part.
std::vector<u8> rootSignatureContainerOf(container::Bytes serialized);

} // namespace dxilc::driver
