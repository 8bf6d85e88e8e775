goanna_test(world LINK goanna_world)
