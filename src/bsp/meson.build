bsp_kernels = []
foreach target, args : simd_targets
  bsp_kernels += static_library('bsp-' + target,
    'tally_kernel.c',
    c_args: args + ['-DCLV_SIMD_TARGET=' + target],
    dependencies: base,
  )
endforeach

bsp_lib = static_library('bsp',
  'bsp.c',
  'build.c',
  'contest.c',
  'divide.c',
  'explain.c',
  'query.c',
  'splitter.c',
  'validate.c',
  'walls.c',
  link_with: bsp_kernels,
  dependencies: tree,
)
bsp = declare_dependency(link_with: bsp_lib, dependencies: tree)
