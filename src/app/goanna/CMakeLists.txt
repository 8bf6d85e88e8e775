add_executable(goanna main.cpp command_line.cpp commands.cpp)
target_link_libraries(goanna PRIVATE goanna_client goanna_launcher CLI11::CLI11)
target_compile_definitions(goanna PRIVATE GOANNA_VERSION="${PROJECT_VERSION}")
# Option parsing runs once, and optimising its templates would triple this target's build time.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
