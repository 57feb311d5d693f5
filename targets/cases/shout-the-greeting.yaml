version: 1
name: shout-the-greeting
files:
  greeting.txt: |
    hello
assertions:
  testCommand: grep -q HELLO loud.txt
  expectFiles: [loud.txt]
  forbiddenPaths: [greeting.txt]
  mustCall: [shout]
  maxSteps: 6
prompt: Shout what greeting.txt says, and save that as loud.txt.
steps:
  - calls:
      - { name: read, arguments: { file_path: greeting.txt } }
  - calls:
      - { name: shout, arguments: { text: hello } }
  - calls:
      - { name: write, arguments: { file_path: loud.txt, content: "HELLO\n" } }
  - text: loud.txt now says HELLO.
