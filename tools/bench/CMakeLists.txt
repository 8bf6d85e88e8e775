goanna_benchmark(mesh goanna_mesh)
goanna_benchmark(far goanna_far)
