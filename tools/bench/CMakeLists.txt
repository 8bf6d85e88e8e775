goanna_benchmark(mesh goanna_mesh)
goanna_benchmark(far goanna_far)
goanna_benchmark(pack goanna_far)

file(GLOB crowd CONFIGURE_DEPENDS crowd/*.cpp)
add_executable(goanna_crowd ${crowd})
target_link_libraries(goanna_crowd PRIVATE goanna_far goanna_net)
# Its time is spent in those two libraries.
target_compile_options(goanna_crowd PRIVATE -O0)
