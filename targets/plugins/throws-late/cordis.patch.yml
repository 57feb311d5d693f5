- insert:
    - id: throws-late
      name: dsh-example-throws-late
