goanna_test(net LINK goanna_net OpenSSL::Crypto)
