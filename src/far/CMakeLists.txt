goanna_library(far PUBLIC goanna_base goanna_world goanna_mesh glm::glm PRIVATE SQLite::SQLite3)
