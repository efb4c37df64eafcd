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

# The namespaces to serve, which cannot include the release's own. Empty means all.
# With any, the operator has no rights within the others.
namespaces: []

crds:
  # Whether this release owns the CRDs. Of several releases in a cluster, one does. They outlive an uninstall.
  install: true

# The replicas that share the runs. The one that has served longest also runs the reconcilers.
replicas: 2
resources:
  requests: {cpu: 100m, memory: 256Mi}

api:
  # Replicas that hold no runs. With any, they take all of the Service's traffic and pass it on.
  replicas: 0
  resources:
    requests: {cpu: 100m, memory: 64Mi}

# How long a run is kept once it has ended and has no Workflow. Like every duration here, it must be more than zero.
retention: 30d

# Roughly the mebibytes that runs may take in each replica, before new starts are refused.
runMemory: 512

# This cluster, among those that share one database.
site:
  # Empty means the start of the cluster's id.
  name: ""
  # Whether to join a database that another cluster, or an earlier build of this one, has used.
  join: false
  # How long the site that holds the runs must be silent before this one takes them.
  seizeAfter: 30s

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
  # Whether several nodes can mount that claim at once. If not, all replicas run on one node.
  readWriteMany: false
  # How long a file is kept once every run that points to it has ended.
  retention: 30d

postgres:
  # A Secret whose key `uri` names a Postgres of your own, version 15 or later. With one, none is bundled.
  # If it has a `ca.crt`, the URI can name that as sslrootcert=/postgres/ca.crt.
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

# The API's certificate.
tls:
  # The generation of Pawl's own authority. Raise it by one to rotate, and once more to stop trusting the old key.
  generation: 0
  # More names for the certificates from that authority.
  names: []
  # A Secret with tls.crt, tls.key and ca.crt, to use in place of that authority. Changes to it need no restart.
  existingSecret: ""
  # More authorities for workers and the CLI to trust, in PEM: for moving from one authority to another.
  alsoTrust: ""

rbac:
  # Whether the built-in roles `edit` and `admin` gain all that an author may do.
  aggregate: true

cli:
  # Who may find the API and connect to it through the API server. What they may do there is up to their own roles.
  subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}

serviceAccount:
  # Such as those that give the operator a cloud identity for `files.url`.
  annotations: {}

# For the operator's pods. OTEL_EXPORTER_OTLP_ENDPOINT in `env` turns traces on.
env: []
podLabels: {}
podAnnotations: {}

# For the operator and the bundled Postgres. Workers' pods take theirs from `podTemplate`.
imagePullSecrets: []
nodeSelector: {}
tolerations: []
priorityClassName: ""

networkPolicy:
  # Lets only replicas reach the peer port and the bundled Postgres.
  enabled: false
  # Who may then read /metrics, as a NetworkPolicy's `from`. Empty means nobody.
  metricsFrom: []

ingress:
  # With a host, there is an Ingress for the API.
  host: ""
  className: ""
  # The API speaks only TLS, which most controllers must be told here.
  annotations: {}
  # The Secret with the certificate that the controller shows. Empty means its default, or passthrough.
  tlsSecret: ""

serviceMonitor:
  # It needs the CRDs of the Prometheus operator.
  enabled: false
  labels: {}
