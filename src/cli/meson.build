# It takes the layers below from the program, so the program has them whole. See extras.c.
cli_extras = shared_module('cleave-cli-extras',
  name_prefix: '',
  objects: [
    draw_lib.extract_all_objects(recursive: false),
    io_extras_lib.extract_all_objects(recursive: false),
  ],
  dependencies: [cairo, glib, libarchive, libm, pangocairo],
  install: true,
  install_dir: get_option('libexecdir'),
)

cleave_cli = executable('cleave-cli',
  'build.c',
  'check.c',
  'cli.c',
  'compare.c',
  'convert.c',
  'extras.c',
  'main.c',
  'options.c',
  'render.c',
  'trace.c',
  link_whole: [
    base_lib, geom_lib, tree_lib, bsp_lib, spatial_lib, scene_lib, render_lib, study_lib, io_lib,
  ],
  link_depends: cli_extras,
  export_dynamic: true,
  dependencies: io_deps,
  install: true,
)
