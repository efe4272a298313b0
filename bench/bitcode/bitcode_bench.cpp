#include "dxil/container/container.h"
#include "dxil/module/bitcode.h"
#include "dxil/module/builder.h"

#include <benchmark/benchmark.h>

namespace dxilc::dxil {
namespace {

/// The mix of an unrolled kernel: a buffer load, its four fields, and arithmetic on them.
Module makeKernel(i64 instructionCount) {
  Module module;
  const ValueId main = module.addFunction("main", module.functionType(TypeId::Void, {}));
  const TypeId handle = module.structType("dx.types.Handle", {module.pointerType(TypeId::I8)});
  const TypeId result = module.structType("dx.types.ResRet.f32",
                                          {TypeId::Float, TypeId::Float, TypeId::Float, TypeId::Float, TypeId::I32});
  const ValueId load = module.addFunction(
      "dx.op.bufferLoad.f32", module.functionType(result, std::array{TypeId::I32, handle, TypeId::I32, TypeId::I32}));

  FunctionBuilder code(module, main);
  code.beginBlock(code.newLabel());
  ValueId index = module.int32(0), sum = module.float32(0);
  for (u32 step = 0; std::ssize(code.function().instructions) < instructionCount; ++step) {
    index = code.binary(Opcode::Add, index, module.int32(step % 256));
    const ValueId loaded = code.call(load, std::array{module.int32(68), module.undef(handle), index, module.int32(0)});
    for (u32 field = 0; field < 4; ++field)
      sum = code.binary(Opcode::FAdd, sum, code.extractValue(loaded, field), flag::fast);
  }
  code.ret();
  code.finish();
  return module;
}

void build(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(makeKernel(state.range()));
  state.SetItemsProcessed(state.iterations() * state.range());
}

void write(benchmark::State& state) {
  const Module module = makeKernel(state.range());
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(writeBitcode(module));
  state.SetItemsProcessed(state.iterations() * state.range());
}

void read(benchmark::State& state) {
  const std::vector<u8> bitcode = writeBitcode(makeKernel(state.range()));
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(readBitcode(bitcode));
  state.SetItemsProcessed(state.iterations() * state.range());
}

void hash(benchmark::State& state) {
  const std::vector<u8> bytes(state.range());
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(container::md5(bytes));
  state.SetBytesProcessed(state.iterations() * state.range());
}

BENCHMARK(build)->Arg(10)->Arg(20000);
BENCHMARK(write)->Arg(10)->Arg(20000);
BENCHMARK(read)->Arg(10)->Arg(20000);
BENCHMARK(hash)->Arg(65536);

} // namespace
} // namespace dxilc::dxil

BENCHMARK_MAIN();
