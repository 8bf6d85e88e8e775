goanna_library(media PUBLIC goanna_base PRIVATE PNG::PNG JPEG::JPEG)
