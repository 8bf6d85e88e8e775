goanna_test(media LINK goanna_media goanna_confine JPEG::JPEG)
add_dependencies(goanna_media_test goanna-model)
