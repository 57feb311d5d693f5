- insert:
    - id: dsh-drive
      name: dsh-drive/bundle
