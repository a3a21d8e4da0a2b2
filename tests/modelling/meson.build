foreach name : ['boolean', 'edit', 'generate', 'stock', 'walker']
  program = executable('test-' + name, 'test_' + name + '.c', dependencies: test_support)
  test(name, program, suite: 'modelling', kwargs: test_options)
endforeach
