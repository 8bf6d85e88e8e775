goanna_test(world LINK goanna_world goanna_net)
