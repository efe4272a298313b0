#pragma once

// C is rows x columns, A is rows x depth, and B is depth x columns. All are row-major.
cbuffer Shape : register(b0) {
  uint rows;
  uint columns;
  uint depth;
};
