tree_lib = static_library('tree',
  'tree.c',
  'walk.c',
  dependencies: geom,
)
tree = declare_dependency(link_with: tree_lib, dependencies: geom)
