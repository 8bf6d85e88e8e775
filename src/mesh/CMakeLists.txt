goanna_library(mesh PUBLIC goanna_world goanna_media)
