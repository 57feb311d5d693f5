- insert:
    - id: takes-bash
      name: dsh-example-takes-bash
