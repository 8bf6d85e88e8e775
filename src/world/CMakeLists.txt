goanna_library(world PUBLIC goanna_base PRIVATE SQLite::SQLite3)
