- insert:
    - id: dsh-drive-settings
      name: dsh-drive-settings
