goanna_library(ui
  PUBLIC goanna_media goanna_net goanna_world
  PRIVATE PkgConfig::imgui PkgConfig::stb PkgConfig::freetype PkgConfig::fontconfig)

file(GLOB part_sources CONFIGURE_DEPENDS */*.cpp)
target_sources(goanna_ui PRIVATE ${part_sources})
goanna_optimise_lightly(goanna_ui)
