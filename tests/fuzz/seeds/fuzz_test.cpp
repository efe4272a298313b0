// Makes each fuzz target's seeds from the other tests, leaves them in SEEDS_FOLDER, and runs the target on them and on
// a few mutants of each.

#include "base/format.h"
#include "dxil/container/pdb.h"
#include "dxil/container/root_signature.h"
#include "dxil/listing/listing.h"
#include "dxil/module/bitcode.h"
#include "files/files.h"
#include "fuzz/targets/targets.h"
#include "samples/sample.h"
#include "support/case_files.h"
#include "support/hlsl.h"

#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <set>

namespace dxilc::fuzz {
namespace {

namespace fs = std::filesystem;
using Seeds = std::set<std::vector<u8>>;

std::vector<u8> bytesOf(std::string_view text) { return {text.begin(), text.end()}; }

std::string textOf(const fs::path& path) {
  const std::vector<u8> bytes = readFile(path);
  return {bytes.begin(), bytes.end()};
}

/// Takes the string literal whose quote is at `at`, and leaves `at` after it.
std::string takeLiteral(const std::string& code, size_t& at) {
  if (code.compare(at - 1, 3, "R\"(") == 0) {
    const size_t start = at + 2, end = std::min(code.find(")\"", start), code.size());
    at = end + 2;
    return code.substr(start, end - start);
  }
  std::string text;
  for (++at; at < code.size() && code[at] != '"' && code[at] != '\n'; ++at)
    text += code[at] != '\\' ? code[at] : code[++at] == 'n' ? '\n' : code[at];
  ++at;
  return text;
}

/// The string literals of the C++ files in a folder of tests. Neighbours are joined, as C++ joins them.
std::vector<std::string> literalsIn(const char* folder) {
  std::vector<std::string> literals;
  for (const fs::directory_entry& file : fs::directory_iterator(fs::path(TESTS_FOLDER) / folder)) {
    const std::string code = file.path().extension() == ".cpp" ? textOf(file) : "";
    for (size_t end = 0, at = 0; (at = code.find('"', end)) != std::string::npos; end = at) {
      if (end == 0 || code.find_first_not_of(" \nR", end) != at)
        literals.emplace_back();
      literals.back() += takeLiteral(code, at);
    }
  }
  return literals;
}

/// Compiles each file in ../shaders with the flags of each of its lines that start with "// -T".
void addShaders(Seeds& seeds) {
  for (const fs::directory_entry& file : fs::directory_iterator(TESTS_FOLDER "/fuzz/shaders")) {
    const std::string source = textOf(file);
    for (size_t at = 0; (at = source.find("// -T", at)) != std::string::npos;) {
      at += 3;
      seeds.insert(test::compile(source, source.substr(at, source.find('\n', at) - at)));
    }
  }
}

void addCases(Seeds& seeds) {
  const std::string folder = TESTS_FOLDER "/cases/legalize";
  for (const std::string& name : test::CaseFile::namesIn(folder)) {
    const test::CaseFile file(folder, name);
    seeds.insert(test::compile(file.source("source.hlsl"), file.flags() + "-Qstrip_reflect"));
  }
}

void addBreaches(Seeds& seeds) {
  for (const std::span<const validate::Breach> table : {validate::codeBreaches(), validate::metadataBreaches()}) {
    for (const validate::Breach& breach : table) {
      validate::Sample sample(breach.stage, breach.model);
      breach.edit(sample);
      // The writer is promised a module that keeps LLVM's rules.
      if (!sample.validate().has(validate::Rule::BitcodeValid))
        seeds.insert(sample.parts.empty() ? dxil::writeBitcode(sample.module) : sample.file());
    }
  }
}

void saveAndRun(const Seeds& seeds, const char* name, void (*run)(Input), std::vector<u8> (*mutate)(Input, u32)) {
  const fs::path folder = fs::path(SEEDS_FOLDER) / name;
  fs::remove_all(folder);
  fs::create_directories(folder);
  u32 count = 0;
  for (const std::vector<u8>& seed : seeds) {
    const fs::path path = folder / std::to_string(++count);
    std::ofstream(path, std::ios::binary) << std::string(seed.begin(), seed.end());
    EXPECT_NO_THROW(run(seed)) << path;
    for (u32 round = 0; round < 4; ++round)
      EXPECT_NO_THROW(run(mutate(seed, 4 * count + round))) << "a mutant of " << path;
  }
}

TEST(Fuzz, Source) {
  Seeds seeds;
  for (const char* folder : {"preprocess", "syntax", "sema", "lower", "stages", "libraries"})
    for (const std::string& literal : literalsIn(folder))
      if (literal.find_first_of(";#") != std::string::npos)
        seeds.insert(bytesOf(' ' + literal + (literal.find("#include") == std::string::npos ? "" : "\f#pragma once")));
  EXPECT_GT(seeds.size(), 300U);
  saveAndRun(seeds, "source", source_target::run, source_target::mutate);
}

TEST(Fuzz, Compile) {
  constexpr size_t longestSeed = 3000;
  Seeds seeds;
  const auto add = [&](std::string_view flags, std::string_view source) {
    if (source.size() <= longestSeed)
      seeds.insert(bytesOf(fmt::format("// {}\n{}", flags, source)));
  };
  for (const std::string& name : test::CaseFile::namesIn(TESTS_FOLDER "/cases")) {
    const test::CaseFile file(TESTS_FOLDER "/cases", name);
    // The kernels are much alike, and slow to compile.
    if (!name.starts_with("ml"))
      add(file.flags(), file.source("source.hlsl"));
  }
  for (const auto& [folder, mark] : {std::pair("/snapshots", "// RUN:"), std::pair("/fuzz/shaders", "//")}) {
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(TESTS_FOLDER + std::string(folder))) {
      const std::string text = file.path().extension() == ".hlsl" ? textOf(file) : "";
      if (const size_t line = text.find(mark + std::string(" -")); line != std::string::npos) {
        const size_t flags = text.find('-', line);
        add(text.substr(flags, text.find('\n', flags) - flags), text.substr(0, text.find("//=== ")));
      }
    }
  }
  for (const char* folder : {"lower", "builtins"})
    for (const std::string& literal : literalsIn(folder))
      if (literal.find("put(") != std::string::npos)
        add("-T cs_6_6", test::shaderAround(literal, "uint"));
  EXPECT_GT(seeds.size(), 200U);
  saveAndRun(seeds, "compile", compile_target::run, compile_target::mutate);
  for (u32 count = 0; const std::vector<u8>& seed : seeds)
    EXPECT_NO_THROW(compile_target::run(compile_target::cross(*seeds.begin(), seed, ++count)))
        << "a cross with seed " << count;
}

TEST(Fuzz, RootSignature) {
  Seeds seeds;
  for (const std::string& literal : literalsIn("container")) {
    seeds.insert(bytesOf(literal));
    for (const auto version : {container::RootSignatureVersion::V1_0, container::RootSignatureVersion::V1_1}) {
      try {
        seeds.insert(container::writeRootSignature(container::parseRootSignature(literal, version)));
      } catch (const container::RootSignatureSyntaxError&) {
        // Then only the text is a seed.
      }
    }
  }
  EXPECT_GT(seeds.size(), 50U);
  saveAndRun(seeds, "root_signature", root_signature_target::run, root_signature_target::mutate);
}

TEST(Fuzz, Container) {
  Seeds seeds;
  addShaders(seeds);
  seeds.insert(container::writePdb(test::compile("[numthreads(1, 1, 1)] void main() {}", "-Zi -Qembed_debug"), {}));
  addCases(seeds);
  addBreaches(seeds);
  EXPECT_GT(seeds.size(), 200U);
  saveAndRun(seeds, "container", container_target::run, container_target::mutate);
}

TEST(Fuzz, Assembly) {
  Seeds files, seeds{readFile(TESTS_FOLDER "/assembler/every-form.ll")};
  addShaders(files);
  files.insert(test::compile(test::shaderAround("uint a[2] = {1, 2}; put(a[input[0]]);", "uint"), "-Zi -Qembed_debug"));
  addBreaches(files);
  for (const std::vector<u8>& file : files) {
    try {
      const std::string text = listing::disassemble(file);
      seeds.insert(bytesOf(text.substr(std::min(text.find("target "), text.size()))));
    } catch (const dxil::FormatError&) {
      // Some breaches are damaged containers.
    }
  }
  EXPECT_GT(seeds.size(), 200U);
  saveAndRun(seeds, "assembly", assembly_target::run, assembly_target::mutate);
}

} // namespace
} // namespace dxilc::fuzz
