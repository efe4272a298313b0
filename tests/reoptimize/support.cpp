#include "reoptimize/support.h"

#include "dxil/assembler/assembler.h"
#include "dxil/listing/listing.h"
#include "dxil/module/bitcode.h"
#include "host/driver/compilation.h"
#include "import/dxil/import.h"
#include "import/dxil/lines.h"

namespace dxilc::test {
namespace {

constexpr std::string_view libraryPrelude = R"(
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.ResourceProperties = type { i32, i32 }
%struct.Bytes = type { i32 }
@source = external global %dx.types.Handle
@output = external global %dx.types.Handle
@spare = external global %dx.types.Handle
@buffers = external global [4 x %dx.types.Handle]
@count = internal global i32 0
declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle)
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32)
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32)

define %dx.types.Handle @open(%dx.types.Handle* %variable) {
  %resource = load %dx.types.Handle, %dx.types.Handle* %variable
  %handle = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %resource)
  ret %dx.types.Handle %handle
}
define void @write(%dx.types.Handle* %variable, i32 %index, i32 %value) {
  %handle = call %dx.types.Handle @open(%dx.types.Handle* %variable)
  %offset = shl i32 %index, 2
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %handle, i32 %offset, i32 undef, i32 %value, i32 undef,
                                      i32 undef, i32 undef, i8 1, i32 4)
  ret void
}
define void @put(i32 %value) {
  %index = load i32, i32* @count
  call void @write(%dx.types.Handle* @output, i32 %index, i32 %value)
  %next = add i32 %index, 1
  store i32 %next, i32* @count
  ret void
}
define i32 @input(i32 %index) {
  %handle = call %dx.types.Handle @open(%dx.types.Handle* @source)
  %offset = shl i32 %index, 2
  %words = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %handle, i32 %offset, i32 undef,
                                                              i8 1, i32 4)
  %word = extractvalue %dx.types.ResRet.i32 %words, 0
  ret i32 %word
}

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!8, !9}
!0 = !{i32 1, i32 9}
!1 = !{i32 0, i32 0}
!2 = !{!"lib", i32 6, i32 15}
!3 = !{!{!4}, !{!5, !6, !7}, null, null}
!4 = !{i32 0, %struct.Bytes* bitcast (%dx.types.Handle* @source to %struct.Bytes*), !"source", i32 0, i32 0, i32 1,
       i32 11, i32 0, null}
!5 = !{i32 0, %struct.Bytes* bitcast (%dx.types.Handle* @output to %struct.Bytes*), !"output", i32 0, i32 0, i32 1,
       i32 11, i1 false, i1 false, i1 false, null}
!6 = !{i32 1, %struct.Bytes* bitcast (%dx.types.Handle* @spare to %struct.Bytes*), !"spare", i32 -1, i32 -1, i32 1,
       i32 11, i1 false, i1 false, i1 false, null}
!7 = !{i32 2, [4 x %struct.Bytes]* bitcast ([4 x %dx.types.Handle]* @buffers to [4 x %struct.Bytes]*), !"buffers",
       i32 0, i32 8, i32 4, i32 11, i1 false, i1 false, i1 false, null}
!8 = !{null, !"", null, !3, null}
!9 = !{void ()* @main, !"main", null, null, !{i32 8, i32 5, i32 4, !10}}
)";

class EntryCompilation final : public driver::Compilation {
public:
  EntryCompilation(const driver::Options& options, const dxil::Module& library, std::string_view source = {})
      : Compilation(options), library_(library) {
    provenance_.files.push_back({"test.hlsl", source});
  }

private:
  void runPhases() override {
    const dxil::Shader shader = dxil::decode(library_);
    module_.target = options_.source.target;
    std::optional<dxil_import::Lines> lines;
    if (options_.debug.full)
      lines.emplace(library_, provenance_.files, sources_, module_);
    dxil_import::importShader(library_, shader, 0, module_, diagnostics_, {}, lines ? &*lines : nullptr);
    compileModule();
  }

  const dxil::Module& library_;
};

} // namespace

driver::Result runReoptimizer(std::span<const u8> container, std::vector<std::string> flags) {
  flags.insert(flags.end(), {"-reoptimize", "in.dxil"});
  preprocess::MemoryFileSystem files;
  files.add("in.dxil", std::string(container.begin(), container.end()));
  return driver::compile(driver::parseOptions(flags), files);
}

std::vector<u8> reoptimized(std::span<const u8> container) {
  return validContainerOf(runReoptimizer(container), "-reoptimize");
}

driver::Result compileEntryOf(const Library& library) {
  const std::string text =
      fmt::format("{}!10 = !{{i32 {}, i32 1, i32 1}}\n{}\ndefine void @main() {{\n{}\nret void\n}}\n", libraryPrelude,
                  library.threads, library.declarations, library.body);
  try {
    const driver::Options options = driver::parseOptions(std::vector<std::string>{"library", "-T", library.profile});
    return EntryCompilation(options, dxil::parseAssembly(text)).run();
  } catch (const dxil::FormatError& error) {
    throw std::runtime_error(fmt::format("{}, at: {}", error.message, text.substr(error.offset, 60)));
  }
}

std::vector<u8> debuggableEntryOf(std::string_view source, std::vector<std::string> flags) {
  const std::vector<u8> library = compile(source, "-T lib_6_6 -Od -Zi -Qembed_debug");
  const container::Container parts = container::readContainer(library);
  const dxil::Module module = dxil::readBitcode(readProgram(*parts.find(container::PartKind::DebugProgram)).bitcode);
  flags.insert(flags.end(), {"library", "-T", "cs_6_6"});
  const driver::Options options = driver::parseOptions(flags);
  return validContainerOf(EntryCompilation(options, module, source).run(), "-Zi");
}

Uints runEntryOf(const Library& library, const RunOptions& options) {
  return runContainer(validContainerOf(compileEntryOf(library), library.profile), options, library.profile);
}

std::string listingOfEntry(const Library& library) {
  return listing::disassemble(validContainerOf(compileEntryOf(library), library.profile));
}

} // namespace dxilc::test
