spatial_kernels = []
foreach target, args : simd_targets
  spatial_kernels += static_library('spatial-' + target,
    'wide_kernel.c',
    c_args: args + ['-DCLV_SIMD_TARGET=' + target, '-fno-trapping-math'],
    dependencies: base,
  )
endforeach

spatial_lib = static_library('spatial',
  'bvh.c',
  'dynamic.c',
  'dynamic_bvh.c',
  'grid.c',
  'hierarchy.c',
  'index.c',
  'kd.c',
  'octree.c',
  'pierce.c',
  'view.c',
  'walk.c',
  'wide.c',
  link_with: spatial_kernels,
  dependencies: bsp,
)
spatial = declare_dependency(link_with: spatial_lib, dependencies: bsp)
