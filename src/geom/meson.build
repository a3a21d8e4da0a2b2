geom_lib = static_library('geom',
  'merge.c',
  'outline.c',
  'plane.c',
  'polytope.c',
  'segment.c',
  'tile.c',
  'transform.c',
  'triangulate.c',
  'uvmap.c',
  'winding.c',
  dependencies: base,
)
geom = declare_dependency(link_with: geom_lib, dependencies: base)
