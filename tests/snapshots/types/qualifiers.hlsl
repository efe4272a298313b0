// RUN: -T lib_6_6
row_major float4 notMatrix; // error: 'row_major' applies only to a matrix, not 'float4'
globallycoherent Buffer<int> notUav; // error: 'globallycoherent' applies only to a UAV, not 'Buffer<int>'
reordercoherent RWBuffer<int> tooEarly; // error: 'reordercoherent' needs shader model 6.9 or later
