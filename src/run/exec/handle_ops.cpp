#include "run/exec/handlers.h"
#include "run/exec/lane_operands.h"

namespace dxilc::exec {
namespace {

/// `describe` gives a lane's slot and properties. Only the operand `varying` may differ between lanes.
template <class F> void makeHandles(Wave& wave, const Step& step, size_t varying, F describe) {
  u64 handle = 0;
  u64 key = 0;
  for (const u32 lane : wave.lanes()) {
    const LaneOperands in{wave, step, lane};
    if (handle == 0 || in[varying] != key) {
      const View view = describe(in);
      handle = wave.device.handleFor(view.slot, view.properties);
      key = in[varying];
    }
    wave[step.out[0]][lane] = handle;
  }
  wave.propagateUndefined(step);
}

void createHandle(Wave& wave, const Step& step) {
  const Declaration& range = wave.device.program.declarations[step.immediate];
  makeHandles(wave, step, 2, [&](LaneOperands in) {
    return View{{range.table, range.space, in.word(2)}, range.properties};
  });
}

/// The operands start with the lower bound, upper bound, space and class.
void createHandleFromBinding(Wave& wave, const Step& step) {
  makeHandles(wave, step, 4, [](LaneOperands in) {
    return View{{static_cast<Table>(in[3] % 4), in.word(2), in.word(4)}};
  });
}

void createHandleFromHeap(Wave& wave, const Step& step) {
  makeHandles(wave, step, 0, [](LaneOperands in) {
    return View{{in[1] ? Table::SamplerHeap : Table::ResourceHeap, 0, in.word(0)}};
  });
}

void annotateHandle(Wave& wave, const Step& step) {
  makeHandles(wave, step, 0, [&](LaneOperands in) {
    return View{wave.device.slotOf(in[0]), ops::ResourceProperties::decode(in.word(1), in.word(2))};
  });
}

} // namespace

Handler handleHandler(ops::Opcode opcode) {
  using enum ops::Opcode;
  switch (opcode) {
  case CreateHandle: return createHandle;
  case CreateHandleFromBinding: return createHandleFromBinding;
  case CreateHandleFromHeap: return createHandleFromHeap;
  case AnnotateHandle: return annotateHandle;
  default: return nullptr;
  }
}

} // namespace dxilc::exec
