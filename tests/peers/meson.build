embree = cc.find_library('embree3', has_headers: 'embree3/rtcore.h', required: false)
if embree.found() and osmesa.found()
  benchmark('peers',
    executable('bench-peers', 'builds.c', 'frames.c', 'levels.c', 'main.c', 'rays.c', 'trees.c',
      c_args: [
        '-DCLV_TEST_SHOWCASE="@0@"'.format(meson.project_source_root() / 'data/samples/showcase.cleave'),
      ],
      dependencies: [test_support, test_mesa, embree],
      link_depends: cleave_cli,
    ),
    args: '--quiet',
    timeout: 1800,
    verbose: true,
  )
endif
