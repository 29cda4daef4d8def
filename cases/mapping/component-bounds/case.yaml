title: A derived type's array component is allocated on the device with map(alloc:)
model: openmp
references:
  - https://git.ipfire.org/cgi-bin/gitweb.cgi?a=commit&h=9cb4ef1e56c7187e5a4ab0decf947f3b3df7402f&p=thirdparty%2Fgcc.git
axes:
  map:
    to: -DKIND=to
    alloc: -DKIND=alloc
build:
  - program: app
    sources: [main.F90]
    flags: [-O2, $map]
