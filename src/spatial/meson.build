spatial_lib = static_library('spatial',
  'bvh.c',
  dependencies: bsp,
)
spatial = declare_dependency(link_with: spatial_lib, dependencies: bsp)
