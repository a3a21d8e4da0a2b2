draw_lib = static_library('draw',
  'diagram.c',
  'diagram_layout.c',
  'floors.c',
  'images.c',
  'labels.c',
  'palette.c',
  'plan.c',
  'walls.c',
  dependencies: [study, cairo, pangocairo],
)
draw = declare_dependency(link_with: draw_lib, dependencies: [study, cairo, pangocairo])
