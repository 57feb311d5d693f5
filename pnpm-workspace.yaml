packages:
  - packages/*

# Our optional peer is the harness, which a checkout must not install.
autoInstallPeers: false
