goanna_test(media LINK goanna_media JPEG::JPEG)
