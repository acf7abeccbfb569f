from .kernel cimport Kernel


# The kernel that cpu_path() names.
cdef const Kernel *chosen_kernel() except NULL
