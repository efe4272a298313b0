// RUN: -T ps_6_0 -WX -Wno-convertion -Werror=unused-valeu -Wno-unused-variable -Wfatal-errors
// RUN: -T ps_6_0 -Wconvertion -Wno-unknown-warning-option
float main() : SV_Target { return 1; }
