# Directives that a compiler rejects. The variants are the kinds of rule in GCC's front ends, with the words
# that clang, flang and the vendors' compilers have for the same rule.

- id: directive-unknown
  source: compiler
  pattern:
    - 'rror: .{0,40}(?:expected an OpenMP directive|expected OpenMP directive name|unknown OpenMP directive|invalid OpenACC directive|invalid text in pragma|expected OpenMP construct|expected OpenACC directive)'
    - 'Unclassifiable Open(?:MP|ACC) directive|Error: Unknown directive at|Error: Invalid combined or composite'
    - 'rror: ignoring .{1,3}#pragma (?:omp|acc)|rror: unexpected .#pragma (?:omp|acc) \.\.\.. in program'
  sample: "a.c:21:6: error: expected an OpenMP directive"
  cause: This compiler does not know the directive. It is misspelt, or is from a later version of the standard than the compiler has.
  fix: Check its spelling, use a newer compiler, or choose another form with the preprocessor.
  variants:
    - context: [gcc, gcc-before-10]
      cause: This GCC does not know the directive. Before release 10 it has little beyond OpenMP 4.5 and OpenACC 2.5, and less in Fortran.
      fix: Check its spelling, and use a newer GCC.
    - pattern: 'ignoring|in program'
      cause: The file is compiled without the flag for this model, or the compiler lacks the directive, and warnings are errors.
      fix: Add the OpenMP or OpenACC flag. Otherwise guard the directive with _OPENMP or _OPENACC, or add -Wno-unknown-pragmas.
    - context: fortran
      cause: This compiler does not know the directive. It is misspelt, is from a later standard, or a continuation mark is missing or stray.
      fix: Check its spelling and the & at the ends of this and the previous line, or use a newer compiler.
    - context: llvm
      fix: Check its spelling, raise -fopenmp-version, use a newer compiler, or choose another form with the preprocessor.

- id: directive-rejected
  source: compiler
  broad: true
  pattern:
    - '(?:rror: |unimplemented: |rror #\d+: )(?!.*(?:option|argument .-|\[-Werror|file not found|No such file)).{0,200}?(?:pragma (?:omp|acc)|\$(?:OMP|ACC|omp|acc)\b|\bOMP [A-Z]{4}|\bACC [A-Z]{4}|OpenMP|OpenACC|(?<!requires-)(?<!requires )(?<!catch )(?<!where )\bclauses?\b|omp::|omp_(?:all_memory|priv|cur_it|depend_t)|structured block|declare (?:target|variant)|array section|map-type|[Ii]teration variable|intervening code|(?:closely|strictly|perfectly) nested|(?:construct|region) inside of|(?:trait|context).selector|selector set|\b(?:simd|depobj|taskwait|host_data|lastprivate|defaultmap|threadprivate|inscan|reduction)\b|DEFAULTMAP|DEPOBJ|INSCAN|USES_ALLOCATORS|[Tt]hreadprivate|dependence-type|gang|controlling predicate|increment expression|increment is not constant|canonical form|not enough DO loops|not enough (?:nested|collapsed|perfectly)|orphaned |enclosing .{1,3}(?:parallel|target|teams|task)|atomic compar|TARGET (?:DATA|ENTER|EXIT)|\bTILE\b|Tiled loop|[Tt]he base (?:name|procedure)|The event handle|schedule modifier|loop nest|loop axes|level of parallelism|Clause expected|too many .{1,12} modifiers|ALLOCAT(?:E|ORS) directive|DECLARE TARGET|DO loop after|for statement expected|must be a for loop|for loops after)'
    - 'Error: .{0,60}(?:need not be (?:mapped|copied)|is not a variable at|mixed component and non-component|LINEAR (?:variable|dummy)|\bSINK\b|ITERATOR|DEVICE_TYPE|predefined allocator|directive cannot be specified within|shall not be coindexed|for firstprivate|\bselector\b|.score. argument|property must be|variant \S+ (?:and base|at)|cannot be a DO (?:WHILE|CONCURRENT))'
    - 'Error: Expected (?:[A-Z_]{2,}, [A-Z_]+|variable list|range-spec|trait-prop)'
    - 'rror: .{0,200}(?:explicitly specified data|original storage of expression|cannot be mapped|marked as mapped|section length is unspecified|mapping of union)'
  sample: "a.c:9:9: error: 'x' must be the first clause of 'y'"
  cause: >-
    The compiler rejects a directive, by a rule of OpenMP or OpenACC that the line names. offcheck does not
    know the precise cause.
  fix: Compare the directive with the standard. If it is valid there, the compiler lacks that version; try a newer one.
  variants:
    - pattern: 'must have the DECLARE TARGET attribute'
      cause: A device routine uses a procedure or a global variable that is not declared for the device.
      fix: Put 'declare target' in that procedure and its interface, or beside the variable.
    - pattern: "without corresponding .{1,3}#pragma omp end|expected '#pragma omp end (?:declare|assumes)"
      cause: A 'declare target' or 'begin' directive with no list opens a block, and nothing closes it.
      fix: Add the matching '#pragma omp end declare target' (or other 'end'), or name the functions in the directive.
    - pattern: 'without corresponding|no matching .{0,3}(?:#pragma omp )?begin|[Uu]nexpected !\$(?:OMP|ACC) END|[Uu]nmatched|[Mm]issing (?:the )?(?:!\$\w+ )?END|[Ee]xpecting .{0,12}END'
      cause: An 'end' directive and the directive that it closes do not pair up.
      fix: Give each block one 'end' with the same words, in the same scope and preprocessor branch.
    - pattern: 'not yet (?:supported|implemented)|not supported yet|unimplemented: |Sorry, |not implemented|[Uu]nsupported|not (?:currently )?supported|[Uu]nhandled'
      cause: The standard allows this, but this compiler does not implement it.
      fix: Use a newer release or another compiler, or write the directive without that feature.
    - pattern: 'expected an Open(?:MP|ACC) clause|Failed to match clause|Clause expected|Unexpected junk|extra tokens at the end|invalid OpenACC clause ''|unexpected OpenMP clause|is not valid for|not allowed on the|is not valid on'
      cause: The directive has a clause that is misspelt, does not belong on it, or is newer than this compiler.
      fix: Check the clause's spelling and which directives take it. If it is valid, use a newer compiler, or leave it out.
    - pattern: 'map-type other than|map type|map-type modifier'
      cause: This directive does not take that map type or modifier.
      fix: Use 'to' or 'alloc' to enter data, 'from', 'release' or 'delete' to exit, and 'tofrom' on target and target data.
    - pattern: 'at least one|no data movement clause|no valid clauses|must specify one of|requires .{1,3}use_device|directive with only'
      cause: The directive lacks a clause that it cannot do without.
      fix: Add one of the clauses that the message names. If they are on the next line, check the continuation mark.
    - pattern: 'REQUIRES|omp requires|.requires.{1,3} directive|lexically after|atomic_default_mem_order'
      cause: A 'requires' directive is missing, is repeated, or comes after the code that it must precede.
      fix: Put it once at the top of every file or program unit, through one header or module.
    - pattern: 'PURE|pure procedure|ELEMENTAL'
      cause: This compiler does not allow the directive in a pure or elemental procedure.
      fix: Drop PURE or ELEMENTAL for offload builds, keep only 'routine seq' or 'declare target' there, or use a newer compiler.
    - pattern: '(?i)\batomic\b(?<!_Atomic)'
      cause: The statement, or a clause, is not of a form that 'atomic' allows.
      fix: Write one scalar update such as x = x + expr, where expr does not use x. Use a reduction for anything more.
    - pattern: '(?i)declare reduction|USER.DEFINED REDUCTION|initializer call arguments|omp_priv'
      cause: A user-defined reduction is missing for this type, or its declaration breaks a rule.
      fix: Declare it once, where the construct sees it, with only omp_in and omp_out in the combiner, and omp_priv and omp_orig in the initialiser.
    - pattern: '(?i)inscan|omp scan'
      cause: A scan and its 'inscan' reduction do not fit each other, or the construct.
      fix: Use one 'scan' directive in the body of a 'for' or 'simd' loop, and name the same variables in both.
    - pattern: 'not specified in enclosing|must have explicitly specified data|DEFAULT\(NONE\)|default\(none\)|must be (?:listed|specified) in|requires an explicit'
      cause: Under default(none) or defaultmap(none), a variable that the region uses is in no clause.
      fix: Name it in a data or data-sharing clause. Compilers differ on constants and array descriptors.
    - pattern: 'on multiple clauses|both (?:in )?data and map|both FROM and TO|(?:appears|used|specified) more than once|multiple times|mixed component|same variable used|[Dd]uplicate|Same identifier|cannot be in a map clause|cannot be (?:first)?private|already (?:marked as )?mapped|mapped along with|original storage|appears in more than one|previously mentioned|specified both'
      cause: A variable, or a clause, is named twice in ways that exclude each other.
      fix: >-
        Name each once. For data that is copied both ways, use copy or tofrom. Map a
        parent and its members in separate directives.
    - pattern: '(?i)routine'
      cause: An 'acc routine' directive is misplaced or contradicts another, or its level of parallelism does not fit the loops around or in it.
      fix: >-
        Put the directive on both the declaration and the definition, with the same clause. Call the routine
        only from loops of a coarser level; a 'seq' routine can be called from any loop.
    - pattern: '(?i)acc declare|declare target|DEVICE_TYPE'
      cause: This 'declare' directive is in the wrong place, contradicts another, or names something that it may not.
      fix: Put it beside the variable's or procedure's own declaration, with whole variables, and the same clauses everywhere.
    - pattern: '(?i)parallelism|gang|loop specifiers|loop axes|\btiled?\b|argument not permitted on'
      cause: The levels of OpenACC parallelism on these loops conflict.
      fix: Use gang, worker and vector in that order from the outside in, each once, and none beside seq or auto.
    - pattern: 'structured block|break statement|jump skips|switch jumps|cannot (?:return|be used in OpenMP for)|(?:EXIT|CYCLE|RETURN|STOP) statement|[Bb]ranch(?:ing)? (?:in|out)'
      cause: A return, break, exit or goto leaves or enters a region, which has to run to its end.
      fix: Set a flag inside the region and act on it afterwards, or skip the rest with continue or cycle.
    - pattern: '(?i)perfectly nested|intervening code|not enough .{0,20}loops|rectangular|collapse|for loops after|multiple associated loops|outer iteration'
      cause: >-
        The directive cannot collapse these loops. There are too few of them, or there is code between them,
        or their bounds depend on each other.
      fix: Lower collapse, or move the statements between the loops into the innermost one.
    - pattern: '(?i)iteration variable|controlling predicate|increment|canonical form|DO (?:WHILE|CONCURRENT)|for statement expected|must be a for loop|DO loop (?:after|must follow)|loop bounds|parenthesized init'
      cause: What follows the directive is not a counted loop of the form that it needs.
      fix: Put a loop with one integer counter, a plain bound and a fixed step right after it, and do not share the counter.
    - pattern: '(?i)nested|inside (?:of|.{1,3}simd)|orphan|must be associated with|cannot be specified within|not allowed in target region|API call'
      cause: This construct or call is not allowed inside the one around it, or needs one around it.
      fix: Put 'teams' directly inside 'target', and 'distribute' or 'loop' inside that. Do not nest OpenMP and OpenACC in each other.
    - pattern: '(?i)array section|section length|subscript|substring|stride|high bound|low bound|zero.size|contiguous'
      cause: An array section is empty, out of bounds, has gaps, or is not allowed in this clause.
      fix: Name a contiguous range, as a[start:length] in C and a(first:last) in Fortran, or the whole array.
    - pattern: '(?i)is not a variable|not lvalue|neither a variable|expected (?:variable name|addressable)|must be a variable|not a dummy|not (?:a function|an) argument|Cannot find symbol|not found|common block'
      cause: A clause names a constant, an expression or something else that is not a variable in this scope.
      fix: Take constants out of the clause, as they need no copy. For a member or an element, name a local variable or pointer instead.
    - pattern: '(?i)variant|selector|base (?:name|procedure)|\bscore\b|property|trait|declare simd|omp declare'
      cause: A 'declare variant' or 'declare simd' directive, or its selector, does not fit the procedure or this compiler.
      fix: Put it at the declaration of a plain procedure, and give the variant the same interface. Newer compilers know more selectors.
    - pattern: '(?i)allocat(?:or|e\b)|memspace|memory space'
      cause: An 'allocate' directive or clause, or an allocator, breaks a rule of OpenMP's memory management.
      fix: Name private or local variables only, and give a predefined allocator inside target regions and for static data.
    - pattern: '(?i)depend|depobj|\bsink\b|\bsource\b|ordered|detach|event handle|omp_all_memory|omp_cur_it|iterator|first offset'
      cause: A dependence, an 'ordered' construct or a task's event is not of a form that OpenMP allows here.
      fix: Use in, out or inout on tasks and target constructs, and sink and source only inside a loop with ordered(n).
    - pattern: '(?i)Cray point|assumed.(?:size|rank)|associate name|polymorphic|pointer|allocatable|threadprivate|const.{1,3} qualified|_Atomic|bit-field|union|coindexed|coarray|NAMELIST|VALUE object|variable (?:sized|length)|non-scalar|C_PTR|reduction|mappable|non-integral|overloaded|template'
      cause: A variable of this kind or type is not allowed in that clause.
      fix: Copy it to a plain local variable, or pass it to a routine as an ordinary array, and name that. Newer compilers allow more.
    - pattern: '(?i)too many|more than one|together|incompatible|conflicting|Multiple |both |but prior|may not be combined|cannot contain more|At most one'
      cause: Two clauses or modifiers of the directive exclude each other, or one is given twice.
      fix: Keep one of the two that the message names.
    - pattern: '(?i)modifier|clause requires|requires a name|first clause|only the .{1,3}device'
      cause: A clause or modifier is not allowed on this construct, or only together with another.
      fix: Add the clause that the message asks for, or take out the one that it names.
    - pattern: '(?i)constant|scalar|integ(?:er|ral)|logical|positive|must evaluate|bigger than'
      cause: A clause's argument has the wrong type or value, or is not a constant.
      fix: Give it an expression of the kind that the message asks for.
    - pattern: '(?i)may only be used|must be at|must (?:appear|be) in|file scope|only allowed|only appear|not allowed|must be followed|not immediately followed|unexpected (?:OpenMP|!\$)|statement'
      cause: The directive stands in a place where it is not allowed.
      fix: Put declarative directives among the declarations, and executable ones directly before a statement inside a procedure.
    - pattern: '(?i)syntax error|expected|expecting|unexpected|invalid|malformed|mixing'
      cause: The directive cannot be parsed. It has a typing mistake or a broken continuation, or uses newer syntax than this compiler has.
      fix: Check its brackets, commas and continuation marks, and those of the line above. If they are right, use a newer compiler.

- id: directive-line-too-long
  source: compiler
  pattern: 'Error: Line truncated at|Bad Open(?:MP|ACC) continuation|Wrong Open(?:MP|ACC) continuation'
  sample: "Error: Line truncated at (1) [-Werror=line-truncation]"
  cause: A line is longer than Fortran allows, or a directive's next line does not begin with its own sentinel.
  fix: Break it with & and repeat !$omp or !$acc on the next line, or add -ffree-line-length-none.

- id: compiler-not-implemented
  source: compiler
  pattern:
    - 'not yet implemented: |Not yet implemented: |not yet implemented, |rror: cannot compile this .{1,80} yet'
    - 'LLVM Translation failed for operation: omp|Unhandled clause \S+ in omp'
  sample: 'error: loc("a.f90":4:9): flang/lib/Lower/OpenMP/OpenMP.cpp:1810: not yet implemented: Unhandled clause DEFAULTMAP in TARGET construct'
  cause: The code is valid, but this release of the compiler does not implement the feature that the line names.
  fix: Use a newer release or another compiler, or write that part without the feature.
