test_support_lib = static_library('test-support',
  'pictures.c',
  'scenes.c',
  'support.c',
  c_args: '-DCLV_TEST_CLI="@0@"'.format(cleave_cli.full_path()),
  dependencies: [io, jansson, stb],
)
test_support = declare_dependency(
  link_with: test_support_lib,
  include_directories: include_directories('.'),
  dependencies: [io, jansson],
)

# An optional oracle and peer.
osmesa = dependency('osmesa', required: false, include_type: 'system')
if osmesa.found()
  test_mesa = declare_dependency(
    link_with: static_library('test-mesa', 'mesa.c', dependencies: [render, osmesa]),
    compile_args: '-DCLV_HAVE_OSMESA',
  )
else
  test_mesa = declare_dependency()
endif

# For test(..., kwargs: test_options). TAP lets Meson count the cases, and see skipped ones.
test_options = {
  'args': ['--tap'],
  'depends': [cleave_cli],
  'protocol': 'tap',
  'timeout': 300,
}
