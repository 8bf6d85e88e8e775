goanna_test(audio LINK goanna_audio)
