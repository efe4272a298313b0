// RUN: -T lib_6_6
// RUN: -T lib_6_6 -HV 2017
Texture2D image;
ByteAddressBuffer bytes;
void f() {
  image.Load<float>(0); // error: 'Load' takes no template argument
  bytes.Load<float>(0); // error(2): a template argument of 'Load' needs HLSL 2018 or later
  bytes.Load<SamplerState>(0); // error(1): a byte-address buffer cannot hold 'SamplerState' // error(2): a template argument of 'Load' needs HLSL 2018 or later
  bytes.Load<float, 2>(0); // error: 'Load' takes no template arguments other than one type
}
