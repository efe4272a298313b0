Shaders: [{Stage: Compute, Entry: main}]
DispatchParameters: {DispatchGroupCount: [1, 1, 1]}
Buffers:
  - {Name: In, Format: Float32, Data: [1, 2, 3, 4]}
  - {Name: Out, Format: Float32, FillSize: 16}
  - {Name: Expected, Format: Float32, Data: [2, 4, 6, 8]}
Results:
  - {Result: Doubled, Rule: BufferFloatULP, ULPT: 0, Actual: Out, Expected: Expected}
DescriptorSets:
  - Resources:
      - {Name: In, Kind: StructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
      - {Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}}
