study_lib = static_library('study',
  'compare.c',
  'probe.c',
  'marks.c',
  'names.c',
  'options.c',
  dependencies: render,
)
study = declare_dependency(link_with: study_lib, dependencies: render)
