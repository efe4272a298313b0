float4 fromDisk() { return 1; }
