goanna_library(launcher PUBLIC goanna_base PRIVATE SQLite::SQLite3)
set_source_files_properties(data_dirs.cpp PROPERTIES
  COMPILE_DEFINITIONS GOANNA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
goanna_optimise_lightly(goanna_launcher)
