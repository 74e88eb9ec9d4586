"""The decorators of this package's compiled code. It cannot allocate, so passing arrays around is free."""

from horsemill.compiling import compiled

kernel = compiled(nogil=True, error_model="numpy", _nrt=False)
inline = compiled(
    forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy", _nrt=False
)
