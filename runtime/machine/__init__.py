"""The coroutine machine and the world it runs, as Numba kernels. Nothing here knows a clock or a window."""
