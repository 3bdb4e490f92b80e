"""How machine code fails."""


class CompileError(Exception):
    """A function uses Python that cannot be compiled."""


class KernelFault(Exception):
    """Compiled code raised an exception. Running it interpreted tells which."""
