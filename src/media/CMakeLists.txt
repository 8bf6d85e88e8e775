goanna_library(media PUBLIC goanna_base glm::glm PRIVATE PNG::PNG JPEG::JPEG PkgConfig::curl)
