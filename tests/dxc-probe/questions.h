#pragma once

#include "dxc-probe/answers.h"

namespace dxilc::probe {

void askOfClasses(const Library& library);
void askOfBlobs(const Library& library);
void askOfArguments(const Library& library);
void askOfCompiles(const Library& library);
void askOfHeaders(const Library& library);
void askOfListings(const Library& library);
void askOfContainers(const Library& library);
void askOfLinker(const Library& library);
void askOfPdbUtils(const Library& library);
void askOfReflection(const Library& library);
void askWhereDxilcDiffers(const Library& library);

} // namespace dxilc::probe
