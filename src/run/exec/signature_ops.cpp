// The inputs and outputs of vertex and pixel shaders, which are records in buffers: see Table.

#include "run/exec/handlers.h"
#include "run/exec/lane_operands.h"
#include "run/exec/packing.h"

namespace dxilc::exec {
namespace {

/// Calls `access` with each lane's operands, the resource of the step's declaration, and the lane's record in it.
template <class F> void forEachRecord(Wave& wave, const Step& step, F access) {
  const Declaration& element = wave.device.program.declarations[step.immediate];
  const u32 id = element.table == Table::Discards ? 0 : wave.uniform(step.in[0]);
  const View& view = wave.device.open(wave.device.handleFor({element.table, 0, id}, element.properties));
  for (const u32 lane : wave.lanes()) {
    const u32 invocation = wave.device.group[0] * invocationsPerGroup + wave.thread(lane)[0];
    access(LaneOperands{wave, step, lane}, *view.resource, u64{invocation} * element.properties.detail);
  }
  wave.propagateUndefined(step);
}

/// An input has one value for each pixel, wherever in the pixel and at whichever vertex it is evaluated.
void loadInput(Wave& wave, const Step& step) {
  const Packing packing = Packing::inSignature(step.type);
  forEachRecord(wave, step, [&](LaneOperands in, Resource& inputs, u64 record) {
    wave[step.out[0]][in.lane] = packing.read(inputs, record + u64{in.word(1)} * rowSize, in[2] % 4);
  });
}

/// Shaders commonly leave outputs undefined that the next stage does not read, so that is no hazard.
void storeOutput(Wave& wave, const Step& step) {
  const Packing packing = Packing::inSignature(step.operandType);
  forEachRecord(wave, step, [&](LaneOperands in, Resource& outputs, u64 record) {
    if (!hasLane(wave.helpers, in.lane))
      packing.write(outputs, record + u64{in.word(1)} * rowSize, in[2] % 4, in[3], in.isUndefined(3));
  });
}

void discardPixels(Wave& wave, const Step& step) {
  wave.report(Hazard::Kind::UndefinedBranch, step.origin, wave.undefinedIn(step.in) & ~wave.helpers,
              "a discard depends on an undefined value");
  forEachRecord(wave, step, [&](LaneOperands in, Resource& discards, u64 record) {
    if (in[0] == 0)
      return;
    discards.write(record, Scalar::I32, 1, false);
    wave.helpers |= laneBit(in.lane);
  });
}

} // namespace

Handler signatureHandler(ops::Opcode opcode) {
  using enum ops::Opcode;
  switch (opcode) {
  case LoadInput:
  case EvalSnapped:
  case EvalSampleIndex:
  case EvalCentroid:
  case AttributeAtVertex: return loadInput;
  case StoreOutput: return storeOutput;
  case Discard: return discardPixels;
  default: return nullptr;
  }
}

} // namespace dxilc::exec
