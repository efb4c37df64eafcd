# The operator's image. An empty tag means the chart's appVersion.
image:
  repository: pawl
  tag: ""
  pullPolicy: IfNotPresent

# The image from which pawl-worker is copied into pools and task pods.
workerImage:
  repository: pawl-worker
  tag: ""
  pullPolicy: IfNotPresent

# For the operator and the bundled Postgres. Workers' pods take theirs from `podTemplate`.
imagePullSecrets: []

# How long a task pod that cannot start is given before its step fails with StartFailed.
startGrace: 5m

# Where the files that steps pass to each other are kept. With neither `url` nor `existingClaim`, steps cannot have any.
files:
  # s3://BUCKET/PREFIX, gs://BUCKET/PREFIX or az://CONTAINER/PREFIX.
  url: ""
  # A Secret whose keys are the store's settings, such as AWS_ACCESS_KEY_ID. Only the operator gets them.
  existingSecret: ""
  # A PersistentVolumeClaim to use in place of an object store.
  existingClaim: ""
  # How long a file is kept once every run that points to it has ended.
  retention: 30d

resources:
  requests: {cpu: 100m, memory: 128Mi}

postgres:
  # A Secret whose key `uri` names a Postgres of your own, version 15 or later. With one, none is bundled.
  existingSecret: ""
  # It needs `sh`, Postgres's programs on its PATH, and a user with this id.
  image:
    repository: postgres
    tag: "18"
    pullPolicy: IfNotPresent
  runAsUser: 999
  storage: 10Gi
  # Empty means the cluster's default.
  storageClass: ""
  resources:
    requests: {cpu: 100m, memory: 512Mi}
