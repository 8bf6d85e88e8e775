file(GLOB targets CONFIGURE_DEPENDS *_targets.cpp)

if(NOT GOANNA_FUZZ)
  # Runs every seed, so that the targets keep up with the parsers.
  goanna_test(fuzz
    LINK goanna_bake_import goanna_far goanna_scan goanna_ui GDAL::GDAL
    SOURCES ${targets} entry.cpp mutator.cpp seeds_test.cpp)
  return()
endif()

# Instrumented code is slow to compile, so this names the files that the targets reach, which are
# half of their libraries. If a symbol is undefined, add its file.
set(reached
  base/{*}
  net/{decode*,fields,login,refusal,reliable,split_joiner,srp,transport,unicode}
  world/{block_codec,inventory,item_defs,node_defs,node_metadata,object_animation,object_commands}
  media/{bmp,catalogue,colour_*,disk_cache,escapes,hash_index,image*,jpeg,layout_modifiers}
  media/{library,model*,modifiers,plural_rule,png,textures,tga,translations}
  mesh/{appearances,models,surface_maker,tile_set}
  far/{block_lod,forest_records,grant,pack_tile,*_wire,summary_cells,tile}
  scan/{disk_block,node_kinds,real_tile}
  bake/{manifest}
  bake/import/{ascii_grid,binary_formats,formats,interpret,raster,text_file,xyz}
  ui/{canvas,fonts,screen,text_layout,typefaces,form/*}
  ui/hud/{hud*,map_mask,map_scene,minimap})
foreach(group IN LISTS reached)
  string(REGEX MATCH "(.*){(.*)}" group ${group})
  string(REPLACE "," ";" names ${CMAKE_MATCH_2})
  list(TRANSFORM names REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/${CMAKE_MATCH_1}\\0.cpp")
  file(GLOB files CONFIGURE_DEPENDS ${names})
  list(APPEND parsers ${files})
endforeach()

add_executable(goanna_fuzz ${parsers} ${targets} entry.cpp mutator.cpp)
target_include_directories(goanna_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/test)
target_precompile_headers(goanna_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
target_compile_options(goanna_fuzz PRIVATE -ffunction-sections -fdata-sections)
target_link_options(goanna_fuzz PRIVATE -fsanitize=fuzzer -fuse-ld=lld LINKER:--gc-sections)
target_link_libraries(goanna_fuzz PRIVATE
  goanna_options fmt::fmt glm::glm spdlog::spdlog nlohmann_json::nlohmann_json
  ZLIB::ZLIB PkgConfig::zstd OpenSSL::Crypto PNG::PNG JPEG::JPEG GDAL::GDAL
  PkgConfig::imgui PkgConfig::stb PkgConfig::freetype PkgConfig::fontconfig)
