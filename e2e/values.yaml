# The local cluster has no registry, so its Postgres image is made from this machine's programs.
postgres:
  image: {repository: pawl-local-postgres, tag: machine}
  storage: 1Gi
