#include "opt/note_copier.h"

namespace dxilc::opt {

void NoteCopier::write(DebugNote note) {
  note.position = body_.size();
  if (note.value.isInst())
    note.value = map_[note.value.index()];
  if (!note.saysNothing())
    body_.notes.push_back(note);
}

void NoteCopier::moveTo(u32 index) {
  for (; nextNote_ < source_.notes.size() && source_.notes[nextNote_].position <= index; ++nextNote_) {
    const DebugNote& note = source_.notes[nextNote_];
    write(note);
    if (note.value.isInst() && !map_[note.value.index()])
      waiting_[note.value.index()].push_back(nextNote_);
    if (note.givesValue() && !waiting_.empty())
      latest_[note.piece()] = nextNote_;
  }
  nextControl_ = std::max(nextControl_, index + 1);
}

void NoteCopier::skipTo(u32 index) {
  for (; nextNote_ < source_.notes.size() && source_.notes[nextNote_].position < index; ++nextNote_) {
    write(source_.notes[nextNote_].inDoubt());
    latest_.erase(source_.notes[nextNote_].piece());
  }
  nextControl_ = std::max(nextControl_, index);
}

void NoteCopier::approach(u32 index) {
  while (nextControl_ < index && source_.insts[nextControl_].op < Op::Block)
    ++nextControl_;
  if (nextControl_ >= index || source_.insts[index].op >= Op::Block)
    moveTo(index);
}

void NoteCopier::define(u32 index) {
  const auto found = waiting_.find(index);
  if (found == waiting_.end() || source_.insts[index].op >= Op::Block)
    return;
  for (const u32 at : found->second) {
    DebugNote late = source_.notes[at];
    late.kind = DebugNote::Seen;
    if (const auto last = latest_.find(late.piece()); last != latest_.end() && last->second == at)
      write(late);
  }
  waiting_.erase(found);
}

} // namespace dxilc::opt
