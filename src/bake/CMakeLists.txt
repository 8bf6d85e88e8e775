goanna_library(bake PUBLIC goanna_base PRIVATE nlohmann_json::nlohmann_json PNG::PNG)
# Fused multiply-adds round differently, and erosion turns one changed bit into another valley.
target_compile_options(goanna_bake PRIVATE -ffp-contract=off -fno-math-errno)
set_target_properties(goanna_bake PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
add_subdirectory(import)
