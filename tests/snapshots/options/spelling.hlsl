// RUN: -T cs_6_0 -frob // error: unknown option '-frob'
// RUN: -T cs_6_0 -metal // error: option '-metal' is not supported
// RUN: -T // error: option '-T' needs a value: <profile>
// RUN: -T cs_6_0 -HV 2020 // error: invalid value '2020' for -HV. HLSL version: 2016, 2017, 2018, 2021 (default) or 202x
// RUN: -T cs_6_0 -Fh out.h -Vn a;b // error: invalid value 'a;b' for -Vn. Name of that array (default: g_ and the entry point)
// RUN: @none.txt // error: cannot read the response file 'none.txt'
// RUN: @endless.txt // error: '@endless.txt' passes the limit of 256 response files and 16 MiB
