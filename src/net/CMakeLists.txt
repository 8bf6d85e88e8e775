goanna_library(net PUBLIC goanna_base PRIVATE OpenSSL::Crypto)
