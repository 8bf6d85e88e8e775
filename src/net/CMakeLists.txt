goanna_library(net PUBLIC goanna_base PRIVATE OpenSSL::Crypto)
goanna_optimise_lightly(goanna_net)
