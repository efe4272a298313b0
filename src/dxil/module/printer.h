#pragma once

#include "dxil/module/module.h"

#include <string>

// LLVM 3.7's assembly language. Operands of the wrong type are printed as they are.

namespace dxilc::dxil {

std::string printType(const Module& module, TypeId type);

/// Without indentation or attachments. It numbers the whole module, so it is for messages.
std::string printInstruction(const Module& module, const Function& function, u32 index);

/// The DIExpression that is a debug intrinsic's last operand.
std::string printDebugExpression(const Metadata& expression);

/// Appends a comment to the line of an instruction.
using InstructionCommenter = void (*)(std::string& out, const Module& module, const Function& function, u32 index);

void printModule(std::string& out, const Module& module, InstructionCommenter commenter = nullptr);

} // namespace dxilc::dxil
