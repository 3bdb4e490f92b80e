"""The same compiled code, for NVIDIA's GPUs."""
