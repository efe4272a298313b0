#include "library.hlsli"
#include "library.hlsli"
#include "library.hlsli"
#include "library.hlsli"
