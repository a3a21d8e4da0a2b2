foreach name : ['dynamic', 'index', 'study', 'tracer']
  program = executable('test-' + name, 'test_' + name + '.c',
    c_args: '-DCLV_TEST_LESSONS="@0@"'.format(meson.project_source_root() / 'data/samples/lessons'),
    dependencies: test_support,
  )
  test(name, program, suite: 'rays', kwargs: test_options)
  # The BVH's nodes are as wide as the vectors, so each instruction set has a tree of its own.
  foreach target : name in ['index', 'tracer'] ? simd_targets.keys() : []
    if target != 'avx512'
      test(name + '-' + target, program, suite: 'rays', kwargs: test_options,
        env: {'CLEAVE_SIMD': target})
    endif
  endforeach
endforeach
