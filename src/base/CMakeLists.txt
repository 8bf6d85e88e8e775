goanna_library(base
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE spdlog::spdlog ZLIB::ZLIB PkgConfig::zstd OpenSSL::Crypto)
