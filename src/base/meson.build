base_deps = [glib, libm, openmp]
base_lib = static_library('base',
  'arena.c',
  'array.c',
  'cpu.c',
  'error.c',
  'file.c',
  'installed.c',
  'job.c',
  include_directories: includes,
  dependencies: base_deps,
)
base = declare_dependency(link_with: base_lib, include_directories: includes, dependencies: base_deps)
