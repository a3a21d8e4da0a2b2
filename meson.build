project('cleave', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  # C23, by the only name that Meson 1.0 has for it.
  default_options: ['c_std=gnu2x', 'warning_level=2', 'buildtype=release'],
)

app_id = 'org.cleave.Cleave'
cc = meson.get_compiler('c')
oldest_compilers = {'gcc': '16', 'clang': '22'}
if cc.get_id() not in oldest_compilers or cc.version().version_compare(
    '<' + oldest_compilers[cc.get_id()])
  error('Cleave needs GCC @0@ or Clang @1@, and this is @2@ @3@. Set CC to choose a compiler.'.format(
    oldest_compilers['gcc'], oldest_compilers['clang'], cc.get_id(), cc.version()))
endif
gnome = import('gnome')
i18n = import('i18n')

# What is installed is found by its path from the programs. See src/base/installed.h.
prefix_from_bin = '.'
foreach part : get_option('bindir').split('/')
  prefix_from_bin = prefix_from_bin / '..'
endforeach

config = configuration_data()
config.set_quoted('CLV_APP_ID', app_id)
config.set_quoted('CLV_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('CLV_LOCALE_FROM_BIN', prefix_from_bin / get_option('localedir'))
config.set_quoted('CLV_LIBEXEC_FROM_BIN', prefix_from_bin / get_option('libexecdir'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  # Fused multiply-adds round differently, and trees must match across machines.
  '-ffp-contract=off',
  '-fno-math-errno',
  # Nothing is a shared library, so calls within a file may be inlined.
  '-fno-semantic-interposition',
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Cleave"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wduplicated-branches',
    '-Wduplicated-cond',
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wlogical-op',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wzero-as-null-pointer-constant',
  ),
  # Clang's warning of this name also objects to passing a float as a double.
  cc.get_id() == 'gcc' ? ['-Wdouble-promotion'] : [],
  language: 'c',
)

includes = include_directories('.', 'src')
cairo = dependency('cairo', include_type: 'system')
cglm = dependency('cglm', include_type: 'system')
gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
jansson = dependency('jansson', include_type: 'system')
libm = cc.find_library('m')
pangocairo = dependency('pangocairo', include_type: 'system')
# Meson 1.0's own search rejects any OpenMP after 5.0. As a shared library, GCC's runtime would read
# its settings before src/base/job.c can make them.
openmp = declare_dependency(
  compile_args: '-fopenmp',
  link_args: '-fopenmp',
  dependencies: cc.get_id() == 'gcc' ? cc.find_library('gomp', static: true) : [],
)
stb = dependency('stb', include_type: 'system')

# A kernel is one source file, compiled once for each of these. See src/base/simd.h.
simd_targets = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  avx2_args = ['-mavx2', '-mfma', '-mbmi', '-mbmi2', '-mlzcnt', '-mpopcnt']
  simd_targets += {
    'avx2': avx2_args,
    'avx512': avx2_args + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl'],
  }
endif

subdir('data')
subdir('ui')
subdir('src')
subdir('po')
if get_option('tests')
  subdir('tests')
endif

docdir = get_option('datadir') / 'doc' / meson.project_name()
install_data('LICENSE', 'README.md', install_dir: docdir)
install_subdir('docs', install_dir: docdir)
