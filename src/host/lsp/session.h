#pragma once

#include "host/lsp/project.h"

#include <cstdio>

namespace dxilc::lsp {

/// The body of the next message. Nothing at the end of the stream. It passes over headers that give no length.
std::optional<std::string> readMessage(std::FILE* input);

/// Serves one editor, and then ends the process, since neither a read nor a compile can be called off.
[[noreturn]] void serve(std::FILE* input, std::FILE* output, Settings defaults);

} // namespace dxilc::lsp
