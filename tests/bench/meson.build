benchmark('frame',
  executable('bench-frame', 'bench_frame.c', dependencies: [test_support, test_mesa]),
  timeout: 900,
  verbose: true,
)

foreach name : ['edit', 'open', 'reveal']
  benchmark(name,
    executable('bench-' + name, 'bench_' + name + '.c', dependencies: test_desk),
    timeout: 300,
    verbose: true,
  )
endforeach
