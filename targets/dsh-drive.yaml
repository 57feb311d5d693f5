# dsh-drive drives itself, as a plugin and as an MCP server.
defaults:
  dsh: [0.1.0-rc.8, pypi:0.2.1rc2]
  files:
    tiny/package.json: '{"name": "dsh-tiny", "version": "1.0.0", "type": "module", "main": "index.js", "dsh": {"bundle": {"patch": "./patch.yml"}}}'
    tiny/patch.yml: '[{insert: [{id: tiny, name: dsh-tiny}]}]'
    tiny/index.js: export function apply() {}
    run.js: console.log(1)
    benchmark.json: &manifest |
      {
        "schemaVersion": 1,
        "suite": {"name": "tiny", "revision": "1"},
        "target": {"name": "tiny", "revision": "1", "files": ["run.js"]},
        "runner": {"executable": "node", "warmup": 0, "repeat": 2},
        "scorer": {"version": "dsh-benchmark-scorer/1"},
        "cases": [{"id": "one", "argv": ["run.js"], "expected": {"stdoutJsonlLines": 1}}]
      }
    earlier.json: &report |
      {
        "schemaVersion": 1,
        "kind": "dsh.benchmark-report",
        "suite": {"name": "tiny", "revision": "1"},
        "target": {"name": "tiny", "revision": "1"},
        "cases": [{"id": "one", "summary": {"passRate": 1, "medianLatencyNs": 1000, "stableOutput": true}}],
        "passed": true
      }

targets:
  - id: own-bundle
    spec: ..
    capability:
      # Drives take turns, so the batch is over when test_drive answers.
      - { kind: command, name: testdrive, args: './tiny, ./missing', expect: started job drive-batch }
      - { kind: tool, name: test_drive, args: { target: ./tiny }, expect: 'tiny: pass' }
      - { kind: tool, name: drive_report, expect: '1 pass, 1 unknown' }
      - { kind: tool, name: dsh_benchmark_inspect, args: { manifestPath: benchmark.json }, expect: fingerprint }
      - kind: tool
        name: dsh_benchmark_run
        args: { manifestPath: benchmark.json, artifactDir: reports }
        expect: '/^{\s+"passed": true/'
      - kind: tool
        name: dsh_benchmark_compare
        args:
          { manifestPath: benchmark.json, baselinePath: earlier.json, currentPath: earlier.json, artifactDir: reports }
        expect: '"latencyRegressionPct": 0'
      - { kind: command, name: agent-ci, args: freeze first, expect: Wrote cases/first.yaml }
      - { kind: command, name: agent-ci, expect: never run }

  - id: own-mcp
    mcp:
      serverName: drive
      command: node
      args:
        - ../dist/src/cli/bin.js
        - mcp
        - --allow-drive
        - --dsh
        # The dsh that starts the server: the native build, or npm's script.
        - !!js "'pkg' in process ? process.execPath : process.argv[1]"
    capability:
      - { kind: tool, name: mcp__drive__test_drive, args: { target: ./tiny }, expect: 'tiny: pass' }
      - { kind: tool, name: mcp__drive__drive_report, expect: 1 pass }
      - {
          kind: tool,
          name: mcp__drive__benchmark_manifest_lint,
          args: { manifestJson: *manifest },
          expect: filesSha256,
        }
      - { kind: tool, name: mcp__drive__benchmark_report_address, args: { reportJson: *report }, expect: reportSha256 }
