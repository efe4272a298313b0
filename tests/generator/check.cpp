#include "generator/check.h"

#include "base/format.h"
#include "base/half.h"
#include "dxil/validate/validate.h"
#include "generator/oracle.h"
#include "generator/scratch_folder.h"
#include "generator/text.h"
#include "run/exec/dispatch.h"
#include "run/exec/shader.h"
#include "spirv/listing/listing.h"
#include "support/hlsl.h"
#include "support/spirv.h"
#include "vulkan-device/dispatch.h"

#include <bit>
#include <cctype>
#include <stdexcept>

namespace dxilc::generator {
namespace {

constexpr u64 stepLimit = 2'000'000;

u64 bitsOf(i64 value, Scalar type) {
  const double real = static_cast<double>(value) / quarters;
  switch (type) {
  case Scalar::Half: return roundToHalf(real);
  case Scalar::Float: return std::bit_cast<u32>(static_cast<float>(real));
  case Scalar::Double: return std::bit_cast<u64>(real);
  default: return value & lowBits(8 * bytesOf(type));
  }
}

/// Fast math may change the sign of a zero.
bool holds(u64 bits, i64 value, Scalar type) {
  return bits == bitsOf(value, type) || (isFloat(type) && value == 0 && bits == u64{1} << (8 * bytesOf(type) - 1));
}

void describeTexture(const Type& type, exec::Resource& texture) {
  const Scalar channel = type.element->scalar();
  using enum exec::Encoding;
  texture.format = {isFloat(channel)    ? Float
                    : isSigned(channel) ? Signed
                                        : Unsigned,
                    bytesOf(channel), type.element->size()};
  exec::Extent& extent = texture.extent;
  extent.width = type.width;
  (type.rows == Type::Rows::Height  ? extent.height
   : type.rows == Type::Rows::Depth ? extent.depth
                                    : extent.layers) = type.count / type.width;
}

exec::Resource resourceFor(const Program& program, const Binding& binding) {
  exec::Resource resource{.bytes = std::vector<u8>(alignUp(binding.layout.end, 16U))};
  for (size_t leaf = 0; leaf < binding.layout.offsets.size(); ++leaf) {
    const Cell& cell = program.cells[binding.firstCell + leaf];
    u8* const at = &resource.bytes[binding.layout.offsets[leaf]];
    u64 bits = bitsOf(cell.initial.value_or(0), cell.type);
    if (cell.bits != 0)
      bits = exec::loadBits(at, 4) | (bits & lowBits(cell.bits)) << binding.layout.shifts.at(leaf);
    exec::storeBits(at, bytesOf(cell.type), bits);
  }
  if (binding.type != nullptr && binding.type->width != 0)
    describeTexture(*binding.type, resource);
  return resource;
}

std::vector<exec::Resource> run(const Program& program, std::span<const u8> container) {
  std::vector<exec::Resource> resources(program.bindings.size());
  exec::FixedBindings bindings;
  exec::Resource nearest{.sampler = {.linearMin = false, .linearMag = false}};
  bindings.bind({exec::Table::Sampler}, nearest);
  for (size_t i = 0; i < resources.size(); ++i) {
    const Binding& binding = program.bindings[i];
    resources[i] = resourceFor(program, binding);
    bindings.bind({static_cast<exec::Table>(std::string_view("tub").find(binding.table)), 0, binding.index},
                  resources[i]);
  }
  if (spirv::isModule(container)) {
    test::vulkan::dispatch(container, bindings, {1, 1, 1});
    return resources;
  }
  const exec::Shader shader(container);
  const exec::Outcome outcome = exec::dispatch(exec::decode(shader), bindings, {{1, 1, 1}, waveSize, stepLimit});
  if (!outcome.hazards.empty())
    throw std::runtime_error(outcome.hazards[0].message);
  return resources;
}

std::optional<Failure> compare(const Program& program, const std::vector<exec::Resource>& resources,
                               const std::vector<i64>& expected) {
  for (size_t i = 0; i < resources.size(); ++i) {
    const Binding& binding = program.bindings[i];
    for (u32 cell = binding.firstCell; const u32 offset : binding.layout.offsets) {
      const Scalar type = program.cells[cell].type;
      u64 bits = exec::loadBits(&resources[i].bytes[offset], bytesOf(type));
      if (const u32 width = program.cells[cell].bits; width != 0)
        bits = bitsOf(narrow(static_cast<i64>(bits >> binding.layout.shifts.at(cell - binding.firstCell)), type, width),
                      type);
      if (!holds(bits, expected[cell], type))
        return Failure{Failure::Kind::WrongValue,
                       fmt::format("byte {} of {}{} holds {:#x}, not {:#x}", offset, binding.table, binding.index, bits,
                                   bitsOf(expected[cell], type))};
      ++cell;
    }
  }
  return std::nullopt;
}

bool asksForSpirv(std::string_view flags) { return flags.find("-spirv") != std::string_view::npos; }

/// The oracle knows only Direct3D's registers and layout.
std::string completed(const std::string& flags) {
  return asksForSpirv(flags) ? fmt::format("{} -fvk-use-dx-layout {}", flags, test::vulkan::shiftedRegisters) : flags;
}

} // namespace

Compiler builtInCompiler(const std::string& flags) {
  return {"dxilc " + flags, [flags](const std::string& source, const std::string& target) {
            const std::string all = fmt::format("{} -no-warnings {}", target, completed(flags));
            return asksForSpirv(flags) ? test::compileSpirv(source, all) : test::compile(source, all);
          }};
}

Compiler externalCompiler(const std::string& command) {
  return {command, [command](const std::string& source, const std::string& flags) {
            const ScratchFolder folder;
            folder.write("in.hlsl", source);
            if (!folder.run(fmt::format("{} {} {} -Fo {}", completed(command), flags, folder.quote("in.hlsl"),
                                        folder.quote("out"))))
              throw std::runtime_error(folder.log());
            const std::string output = folder.read("out");
            std::vector<u8> container(output.begin(), output.end());
            if (asksForSpirv(command))
              test::validateSpirv(container, completed(command));
            else if (const validate::Report report = validate::validateFile(container); !report.findings.empty())
              throw std::runtime_error(validate::describe(report.findings[0]));
            return container;
          }};
}

std::string gistOf(const Failure& failure) {
  if (failure.kind != Failure::Kind::NotCompiled)
    return {};
  std::string gist(headline(failure.message).substr(0, 48));
  std::erase_if(gist, [](char letter) { return std::isalpha(letter) == 0; });
  return gist.substr(0, 24);
}

std::optional<Failure> check(const Program& program, const Compiler& compiler) {
  Failure::Kind stage = Failure::Kind::NotCompiled;
  try {
    const std::vector<i64> expected = interpret(program);
    const std::vector<u8> container = compiler.compile(program.source(), program.flags);
    stage = Failure::Kind::NotRun;
    return compare(program, run(program, container), expected);
  } catch (const Undefined& undefined) {
    return Failure{Failure::Kind::UndefinedProgram, undefined.reason};
  } catch (const std::runtime_error& error) {
    return Failure{stage, error.what()};
  }
}

} // namespace dxilc::generator
