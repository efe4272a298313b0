// The inputs and outputs of vertex and pixel shaders, which are records in buffers: see Table.

#include "run/exec/error.h"
#include "run/exec/handlers.h"
#include "run/exec/lane_operands.h"
#include "run/exec/packing.h"
#include "run/exec/semantics.h"

namespace dxilc::exec {
namespace {

/// The first two operands are an element and a row. A row that it lacks counts as the last.
Slot slotOf(LaneOperands in, Table table) {
  if (table == Table::Discards)
    return {table};
  const ops::Signatures& signatures = in.wave.device.program.shader->entry().signatures;
  const ops::SignatureElement& element = (table == Table::Input ? signatures.input : signatures.output)[in[0]];
  if (element.semanticIndices.empty())
    refuse("an element of the signature has no rows");
  return slotOfRow(table, element, std::min<size_t>(in.word(1), element.semanticIndices.size() - 1));
}

/// Calls `access` with each lane's operands, the resource of its row, and its record in that.
template <class F> void forEachRecord(Wave& wave, const Step& step, F access) {
  const Declaration& element = wave.device.program.declarations[step.immediate];
  for (const u32 lane : wave.lanes()) {
    const LaneOperands in{wave, step, lane};
    const View& view = wave.device.open(wave.device.handleFor(slotOf(in, element.table), element.properties));
    const u32 invocation = wave.device.group[0] * invocationsPerGroup + wave.thread(lane)[0];
    access(in, *view.resource, u64{invocation} * element.properties.detail);
  }
  wave.propagateUndefined(step);
}

/// An input has one value for each pixel, wherever in the pixel and at whichever vertex it is evaluated.
void loadInput(Wave& wave, const Step& step) {
  const Packing packing = Packing::inSignature(step.type);
  forEachRecord(wave, step, [&](LaneOperands in, Resource& inputs, u64 record) {
    wave[step.out[0]][in.lane] = packing.read(inputs, record, in[2] % 4);
  });
}

/// Shaders commonly leave outputs undefined that the next stage does not read, so that is no hazard.
void storeOutput(Wave& wave, const Step& step) {
  const Packing packing = Packing::inSignature(step.operandType);
  forEachRecord(wave, step, [&](LaneOperands in, Resource& outputs, u64 record) {
    if (!hasLane(wave.helpers, in.lane))
      packing.write(outputs, record, in[2] % 4, in[3], in.isUndefined(3));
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
