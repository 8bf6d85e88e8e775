goanna_library(render
  PUBLIC goanna_far
  PRIVATE PkgConfig::epoxy PkgConfig::sdl2 PkgConfig::x11 PkgConfig::imgui ${CMAKE_DL_LIBS})
