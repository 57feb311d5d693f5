defaults:
  dsh: 0.1.0-rc.8
  # plugins.yaml has the same plugin used.
  use: false

targets:
  - id: shout-cases
    spec: ./plugins/shout
    cases: ./cases/*.yaml

  - id: shout-bench
    spec: ./plugins/shout
    bench: ./benchmarks/shout.json
    budgets: { installBytes: 100000, toolBytes: 1000 }
