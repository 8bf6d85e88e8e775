goanna_library(launcher PUBLIC goanna_base PRIVATE SQLite::SQLite3)
goanna_optimise_lightly(goanna_launcher)
