goanna_library(ui PUBLIC goanna_base PRIVATE PkgConfig::imgui PkgConfig::stb)
