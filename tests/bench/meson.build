foreach name : ['open']
  benchmark(name,
    executable('bench-' + name, 'bench_' + name + '.c', dependencies: test_desk),
    timeout: 300,
    verbose: true,
  )
endforeach

benchmark('interactions',
  executable('bench-interactions', 'bench_interactions.c', 'stopwatch.c',
    c_args: [
      '-DCLV_TEST_SCHEMAS="@0@"'.format(meson.project_build_root() / 'src/app'),
    ],
    dependencies: [app, test_ui],
    link_depends: [compiled_schema, cleave_cli],
  ),
  timeout: 1800,
  verbose: true,
)
