defaults:
  dsh: 0.1.0-rc.8

targets:
  - spec: ./plugins/shout
    tests: ./plugins/shout/*.test.js

  # These two are broken on purpose, to show what a caught fault looks like.
  - { spec: ./plugins/takes-bash, expect: name-clash }
  - { spec: ./plugins/throws-late, expect: fail }
