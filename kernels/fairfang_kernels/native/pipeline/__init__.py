"""From a Python function to loaded machine code: Numba's compiler with our steps, then LLVM."""
