- insert:
    - id: shout
      name: dsh-example-shout
