# Irrlicht and tinygltf are not hardened, so only this program links them.
add_library(goanna_confine STATIC confine.cpp)
target_link_libraries(goanna_confine PUBLIC goanna_options PRIVATE goanna_base PkgConfig::seccomp)

add_executable(goanna-model main.cpp finish.cpp from_gltf.cpp from_irrlicht.cpp)
target_include_directories(goanna-model SYSTEM PRIVATE ${IRRLICHT_INCLUDE_DIR})
target_link_libraries(goanna-model PRIVATE
  goanna_confine goanna_media ${IRRLICHT_LIBRARY} PkgConfig::tinygltf)
add_dependencies(goanna goanna-model)
goanna_optimise_lightly(goanna-model)
