// RUN: -T lib_6_3
GlobalRootSignature global = {"RootFlags(LOCAL_ROOT_SIGNATURE)"}; // error: root signature error at character 1: a global root signature cannot have the flag LOCAL_ROOT_SIGNATURE
