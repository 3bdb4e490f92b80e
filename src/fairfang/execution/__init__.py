"""Playing a plan: its jobs, on threads or a cluster, with checkpoints."""
