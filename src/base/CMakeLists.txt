goanna_library(base
  PUBLIC fmt::fmt glm::glm Threads::Threads
  PRIVATE spdlog::spdlog ZLIB::ZLIB PkgConfig::zstd OpenSSL::Crypto)
