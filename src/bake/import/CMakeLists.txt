goanna_library(bake_import PUBLIC goanna_bake PRIVATE GDAL::GDAL PkgConfig::curl)
