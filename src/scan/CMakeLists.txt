goanna_library(scan PUBLIC goanna_world PRIVATE ZLIB::ZLIB)
