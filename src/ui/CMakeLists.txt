goanna_library(ui
  PUBLIC goanna_media goanna_world
  PRIVATE PkgConfig::imgui PkgConfig::stb PkgConfig::freetype PkgConfig::fontconfig)
