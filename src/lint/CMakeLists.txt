dxilc_module(lint opt)
