title: A reduction clause is on a 'teams' directive that is separate from its 'target' directive
model: openmp
axes:
  sum:
    mapped: -DMAPPED
    unnamed: []
build:
  - program: app
    sources: [main.c]
    flags: [-O2, $sum]
references:
  - https://github.com/OpenMP/Examples/pull/17
