goanna_test(client LINK goanna_client PkgConfig::sdl2)
