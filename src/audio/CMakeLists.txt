goanna_library(audio
  PUBLIC goanna_base
  PRIVATE PkgConfig::openal PkgConfig::vorbisfile ${CMAKE_DL_LIBS})
goanna_optimise_lightly(goanna_audio)
