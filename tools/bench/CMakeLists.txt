goanna_benchmark(mesh goanna_mesh)
goanna_benchmark(far goanna_far)
goanna_benchmark(pack goanna_far)
