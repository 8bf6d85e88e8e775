goanna_library(client
  PUBLIC goanna_net goanna_far goanna_render goanna_ui goanna_audio
  PRIVATE PkgConfig::sdl2 PkgConfig::imgui nlohmann_json::nlohmann_json)
goanna_optimise_lightly(goanna_client)
