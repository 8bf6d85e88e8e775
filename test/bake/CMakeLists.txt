goanna_test(bake LINK goanna_bake_import GDAL::GDAL PNG::PNG nlohmann_json::nlohmann_json)
add_dependencies(goanna_bake_test goanna-world)
