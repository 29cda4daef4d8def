# A program says that its result is wrong. Where such a line stands near a failure that no compiler
# or runtime accounts for, explain adds how to look for a wrong answer. It is never a finding itself.
- id: wrong-answer
  means: context
  within: 8
  pattern:
    - '(?i)(?<![\w/.-])(?:wrong|incorrect|mismatch(?:es)?|differs?|nan|tolerance|(?:verification|validation) failed)(?![\w/-]|\.\w)'
    - '(?i)\bexpected:? [-+.]?\d|\b(?:max(?:imum)?|rel(?:ative)?|abs(?:olute)?|L2)\.? error\b'
    - '^\s*(?:ERROR )?STOP \d|\b(?:[Tt]ests?|TESTS?) FAILED|^FAILED[.!]?$|Assertion .* failed'
