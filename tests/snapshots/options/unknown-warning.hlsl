// RUN: -T ps_6_0 -WX -Wno-convertion -Werror=unused-valeu -Wno-unused-variable -Wfatal-errors -Wc++14-compat -Wno-int-conversions -Wobjc-root-class // warning: '-Wno-convertion' names no warning, and has no effect; did you mean '-Wno-conversion'? // warning: '-Werror=unused-valeu' names no warning, and has no effect; did you mean '-Werror=unused-value'?
// RUN: -T ps_6_0 -Wconvertion -Wno-unknown-warning-option
float main() : SV_Target { return 1; }
#pragma dxc diagnostic ignored "-Wuninit" // warning(1): '-Wuninit' names no warning, and has no effect; did you mean '-Wuninitialized'?
