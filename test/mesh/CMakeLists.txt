goanna_test(mesh LINK goanna_mesh)
