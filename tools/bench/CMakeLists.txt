goanna_benchmark(mesh goanna_mesh)
