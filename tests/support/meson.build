test_support_lib = static_library('test-support',
  'support.c',
  c_args: '-DCLV_TEST_CLI="@0@"'.format(cleave_cli.full_path()),
  dependencies: [io, jansson],
)
test_support = declare_dependency(
  link_with: test_support_lib,
  include_directories: include_directories('.'),
  dependencies: [io, jansson],
)

# For test(..., kwargs: test_options). TAP lets Meson count the cases, and see skipped ones.
test_options = {
  'args': ['--tap'],
  'depends': [cleave_cli],
  'protocol': 'tap',
  'timeout': 300,
}
