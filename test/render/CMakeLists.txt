goanna_test(render LINK goanna_render)
