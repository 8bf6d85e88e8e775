add_executable(goanna-world main.cpp commands.cpp enable.cpp info.cpp progress_line.cpp scan.cpp)
target_link_libraries(goanna-world PRIVATE
  goanna_bake_import goanna_launcher goanna_scan CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(goanna-world PRIVATE GOANNA_VERSION="${PROJECT_VERSION}")
# These run once, and optimising their templates would triple this target's build time.
set_source_files_properties(main.cpp info.cpp PROPERTIES COMPILE_OPTIONS -O0)
goanna_optimise_lightly(goanna-world)
