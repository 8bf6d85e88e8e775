add_executable(goanna-world main.cpp commands.cpp progress_line.cpp)
target_link_libraries(goanna-world PRIVATE
  goanna_bake_import goanna_launcher CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(goanna-world PRIVATE GOANNA_VERSION="${PROJECT_VERSION}")
# Option parsing runs once, and optimising its templates would triple this target's build time.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
