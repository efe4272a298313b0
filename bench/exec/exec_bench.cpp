#include "host/driver/compile.h"
#include "run/exec/dispatch.h"
#include "run/exec/shader.h"

#include <benchmark/benchmark.h>

namespace dxilc::bench {
namespace {

constexpr u32 matrixSize = 128;
constexpr u32 tileSize = 32;

/// Each thread makes 4 by 4 results, from tiles in groupshared memory.
constexpr std::string_view gemmSource = R"(
StructuredBuffer<float> a : register(t0);
StructuredBuffer<float> b : register(t1);
RWStructuredBuffer<float> c : register(u0);
groupshared float tileA[TILE][TILE], tileB[TILE][TILE];

[numthreads(TILE / 4, TILE / 4, 1)]
void main(uint2 group : SV_GroupID, uint2 thread : SV_GroupThreadID, uint flat : SV_GroupIndex) {
  float4x4 sum = 0;
  for (uint start = 0; start < SIZE; start += TILE) {
    for (uint i = flat; i < TILE * TILE; i += TILE * TILE / 16) {
      tileA[i / TILE][i % TILE] = a[(group.y * TILE + i / TILE) * SIZE + start + i % TILE];
      tileB[i / TILE][i % TILE] = b[(start + i / TILE) * SIZE + group.x * TILE + i % TILE];
    }
    GroupMemoryBarrierWithGroupSync();
    [loop] for (uint k = 0; k < TILE; ++k)
      [unroll] for (uint j = 0; j < 16; ++j)
        sum[j / 4][j % 4] += tileA[thread.y * 4 + j / 4][k] * tileB[k][thread.x * 4 + j % 4];
    GroupMemoryBarrierWithGroupSync();
  }
  uint2 corner = group * TILE + thread * 4;
  [unroll] for (uint j = 0; j < 16; ++j)
    c[(corner.y + j / 4) * SIZE + corner.x + j % 4] = sum[j / 4][j % 4];
}
)";

driver::Result compileGemm() {
  preprocess::MemoryFileSystem files;
  files.add("gemm.hlsl", std::string(gemmSource));
  const std::string arguments[] = {"gemm.hlsl", "-Tcs_6_0", "-DSIZE=" + std::to_string(matrixSize),
                                   "-DTILE=" + std::to_string(tileSize)};
  return driver::compile(driver::parseOptions(arguments), files);
}

exec::Resource matrixOf(float value) {
  exec::Resource matrix{.bytes = std::vector<u8>(sizeof(float) * matrixSize * matrixSize)};
  for (u64 offset = 0; offset < matrix.bytes.size(); offset += sizeof(float))
    matrix.write(offset, exec::Scalar::F32, exec::bitsOfFloat(value), false);
  return matrix;
}

/// The argument is the wave size.
void gemm(benchmark::State& state) {
  const driver::Result compiled = compileGemm();
  if (!compiled.succeeded)
    return state.SkipWithError(compiled.diagnostics.c_str());
  const exec::Shader shader(compiled.container);
  const exec::Program program = exec::decode(shader);

  exec::Resource a = matrixOf(0.5F);
  exec::Resource b = matrixOf(2);
  exec::Resource c = matrixOf(0);
  exec::FixedBindings bindings;
  bindings.bind({exec::Table::ShaderResource, 0, 0}, a);
  bindings.bind({exec::Table::ShaderResource, 0, 1}, b);
  bindings.bind({exec::Table::UnorderedAccess, 0, 0}, c);

  const exec::DispatchOptions options{{matrixSize / tileSize, matrixSize / tileSize, 1},
                                      static_cast<u32>(state.range(0))};
  u64 instructions = 0;
  while (state.KeepRunning())
    instructions += exec::dispatch(program, bindings, options).events(program)[exec::Event::Instruction];
  if (c.bytes != matrixOf(matrixSize).bytes)
    return state.SkipWithError("the product is wrong");
  state.counters["lane-instructions"] = {static_cast<double>(instructions), benchmark::Counter::kIsRate};
}

BENCHMARK(gemm)->Arg(4)->Arg(32)->Arg(64)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace dxilc::bench

BENCHMARK_MAIN();
