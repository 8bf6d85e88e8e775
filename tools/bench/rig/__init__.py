"""Runs the real client against a real server, for the live tests and the benchmark."""
