goanna_library(world PUBLIC goanna_base glm::glm PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)
