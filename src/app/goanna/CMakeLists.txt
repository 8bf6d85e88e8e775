file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(goanna ${sources})
target_link_libraries(goanna PRIVATE goanna_client goanna_launcher CLI11::CLI11)
target_compile_definitions(goanna PRIVATE GOANNA_VERSION="${PROJECT_VERSION}")
target_precompile_headers(goanna REUSE_FROM goanna_precompiled)
# Option parsing runs once, and optimising its templates would triple its build time.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
goanna_optimise_lightly(goanna)
