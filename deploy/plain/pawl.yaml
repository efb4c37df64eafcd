---
# Source: pawl/templates/operator.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pawl
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: pawl
      app.kubernetes.io/instance: "pawl"
      app.kubernetes.io/component: operator

---
# Source: pawl/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pawl
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
---
# Source: pawl/templates/cli.yaml
# The CLI shows its credential to the Service that this names. Only an administrator can write a ClusterRole.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: "pawl.dev:served"
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: cli
    app.kubernetes.io/version: "0.1.0"
    pawl.dev/namespace: "pawl"
    pawl.dev/service: pawl
rules:
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterroles]
  resourceNames: ["pawl.dev:served"]
  verbs: [get]
---
# Source: pawl/templates/rbac.yaml
# In the namespaces that it serves.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pawl-operator
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
rules:
- apiGroups: [pawl.dev]
  resources: [workflows, workflowtemplates, taskqueues, workflowschedules]
  verbs: [get, list, watch]
- apiGroups: [pawl.dev]
  resources: [workflows/status, workflowtemplates/status, taskqueues/status, workflowschedules/status]
  verbs: [patch]
# Task pods and pools.
- apiGroups: [""]
  resources: [pods]
  verbs: [get, list, watch, create, patch, delete]
- apiGroups: [apps]
  resources: [deployments]
  verbs: [list, watch, create, patch, delete]
- apiGroups: [""]
  resources: [events]
  verbs: [list]
- apiGroups: [events.k8s.io]
  resources: [events]
  verbs: [create, patch]
# Queues' keys. It cannot read them back, or any other Secret.
- apiGroups: [""]
  resources: [secrets]
  verbs: [create]
---
# Source: pawl/templates/rbac.yaml
# In the cluster as a whole, where it only reads and asks.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
rules:
# To tell a deleted Workflow from one that went with its namespace, its CRD or its cluster.
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, list, watch]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames: [workflows.pawl.dev]
  verbs: [get, list, watch]
# To see that no other release serves its namespaces.
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterroles]
  verbs: [list]
# To learn who calls the API, and what they may do.
- apiGroups: [authentication.k8s.io]
  resources: [tokenreviews]
  verbs: [create]
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [extension-apiserver-authentication]
  verbs: [get]
---
# Source: pawl/templates/roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pawl-viewer
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: roles
    app.kubernetes.io/version: "0.1.0"
rules:
- apiGroups: [pawl.dev]
  resources: [workflows, workflowtemplates, taskqueues, workflowschedules, runs, files]
  verbs: [get, list, watch]
---
# Source: pawl/templates/roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pawl-signaller
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: roles
    app.kubernetes.io/version: "0.1.0"
rules:
- apiGroups: [pawl.dev]
  resources: [runs/signal]
  verbs: [create]
---
# Source: pawl/templates/roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pawl-starter
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: roles
    app.kubernetes.io/version: "0.1.0"
rules:
# Files, as a run's input may point to some.
- apiGroups: [pawl.dev]
  resources: [runs, files]
  verbs: [create]
---
# Source: pawl/templates/roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pawl-author
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: roles
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
# Writing a definition or a queue amounts to this. Saying so keeps anyone who lacks it from handing this role out.
- apiGroups: [""]
  resources: [pods]
  verbs: [create]
- apiGroups: [pawl.dev]
  resources: [workflows, workflowtemplates, taskqueues, workflowschedules]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
- apiGroups: [pawl.dev]
  resources: [runs, files]
  verbs: [get, list, watch, create]
- apiGroups: [pawl.dev]
  resources: [runs/signal, runs/cancel, runs/terminate, runs/pause, runs/resume, runs/retry, runs/rollback, taskqueues/exchange]
  verbs: [create]
---
# Source: pawl/templates/roles.yaml
# It has no `installation/import`: a snapshot holds definitions, so that amounts to creating pods in any namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pawl-admin
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: roles
    app.kubernetes.io/version: "0.1.0"
rules:
- apiGroups: [pawl.dev]
  resources: [installation, installation/export]
  verbs: [get]
- apiGroups: [pawl.dev]
  resources: [installation/halt, installation/resume, installation/verify, installation/restore, installation/promote]
  verbs: [create]
- apiGroups: [pawl.dev]
  resources: [runs]
  verbs: [delete]

---
# Source: pawl/templates/cli.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: "pawl.dev:served"
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: cli
    app.kubernetes.io/version: "0.1.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "pawl.dev:served"}
subjects: [{"apiGroup":"rbac.authorization.k8s.io","kind":"Group","name":"system:authenticated"},{"kind":"ServiceAccount","name":"pawl-test","namespace":"pawl"}]
---
# Source: pawl/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pawl-operator
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: pawl-operator}
subjects: [{"kind":"ServiceAccount","name":"pawl","namespace":"pawl"}]
---
# Source: pawl/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: pawl}
subjects: [{"kind":"ServiceAccount","name":"pawl","namespace":"pawl"}]
---
# Source: pawl/templates/cli.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: pawl-cli
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: cli
    app.kubernetes.io/version: "0.1.0"
rules:
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [pawl]
  verbs: [get]
- apiGroups: [""]
  resources: [services/proxy]
  resourceNames: ["pawl:tunnel", "pawl-replicas:tunnel"]
  verbs: [get]
---
# Source: pawl/templates/rbac.yaml
# In its own namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: pawl
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
rules:
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [pawl]
  verbs: [create, patch]
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [pawl-postgres]
  verbs: [get, create, patch]
---
# Source: pawl/templates/cli.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pawl-cli
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: cli
    app.kubernetes.io/version: "0.1.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: pawl-cli}
subjects: [{"apiGroup":"rbac.authorization.k8s.io","kind":"Group","name":"system:authenticated"},{"kind":"ServiceAccount","name":"pawl-test","namespace":"pawl"}]

---
# Source: pawl/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pawl
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: pawl}
subjects: [{"kind":"ServiceAccount","name":"pawl","namespace":"pawl"}]

---
# Source: pawl/templates/network.yaml
apiVersion: v1
kind: Service
metadata:
  name: pawl
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  selector:
    app.kubernetes.io/instance: "pawl"
    pawl.dev/front: "true"
  ports:
  - {name: api, port: 443, targetPort: api, appProtocol: https}
  - {name: tunnel, port: 8445, targetPort: tunnel}
  - {name: metrics, port: 8080, targetPort: health}
---
# Source: pawl/templates/network.yaml
# Every replica, ready or not: for Prometheus, and for the CLI to learn why none is ready.
apiVersion: v1
kind: Service
metadata:
  name: pawl-replicas
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: replicas
    app.kubernetes.io/version: "0.1.0"
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: "pawl"
    pawl.dev/replica: "true"
  ports:
  - {name: tunnel, port: 8445, targetPort: tunnel}
  - {name: metrics, port: 8080, targetPort: health}

---
# Source: pawl/templates/postgres.yaml
apiVersion: v1
kind: Service
metadata:
  name: pawl-postgres
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: postgres
    app.kubernetes.io/version: "0.1.0"
spec:
  selector:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: postgres
  ports:
  - {name: postgres, port: 5432, targetPort: postgres}

---
# Source: pawl/templates/operator.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pawl
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  replicas: 2
  strategy:
    type: RollingUpdate
    # The first ready pod of a new version takes every shard, so the others start with it and soon share the load.
    # No pod stops before its replacement is ready, so a version that cannot start takes nothing down.
    rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}
  selector:
    matchLabels:
      app.kubernetes.io/name: pawl
      app.kubernetes.io/instance: "pawl"
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: pawl
        app.kubernetes.io/instance: "pawl"
        app.kubernetes.io/component: operator
        app.kubernetes.io/version: "0.1.0"
        pawl.dev/replica: "true"
        # The Service goes by this, so that old pods serve until those that take their place do.
        pawl.dev/front: "true"
    spec:
      serviceAccountName: pawl
      enableServiceLinks: false
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: pawl
            app.kubernetes.io/instance: "pawl"
            app.kubernetes.io/component: operator
      - topologyKey: topology.kubernetes.io/zone
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: pawl
            app.kubernetes.io/instance: "pawl"
            app.kubernetes.io/component: operator
      containers:
      - name: operator
        image: "pawl:0.1.0"
        imagePullPolicy: IfNotPresent
        args:
        - operator
        - --service=pawl
        - --pod-ip=$(POD_IP)
        - --tunnel-listen=0.0.0.0:8445
        - --worker-image=$(WORKER_IMAGE)
        - --worker-pull-policy=IfNotPresent
        - --start-grace=5m
        - --retention=30d
        - --run-memory=512
        - --seize-after=30s
        - --files-retention=30d
        - --tls-generation=0
        - --bundled-postgres=pawl-postgres
        env:
        - name: POD_IP
          valueFrom: {fieldRef: {fieldPath: status.podIP}}
        # Here, where kustomize can replace it.
        - name: WORKER_IMAGE
          value: "pawl-worker:0.1.0"
        ports:
        - {name: api, containerPort: 8443}
        - {name: peers, containerPort: 8444}
        - {name: tunnel, containerPort: 8445}
        - {name: health, containerPort: 8080}
        readinessProbe:
          httpGet: {path: /readyz, port: health}
          # A replica that hangs must leave the Service well within a worker's lease.
          periodSeconds: 1
          timeoutSeconds: 2
          failureThreshold: 3
        livenessProbe:
          httpGet: {path: /healthz, port: health}
          timeoutSeconds: 5
          failureThreshold: 6
        resources: {"requests":{"cpu":"100m","memory":"256Mi"}}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          capabilities: {drop: [ALL]}
          seccompProfile: {type: RuntimeDefault}
---
# Source: pawl/templates/postgres.yaml
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: pawl-postgres
  namespace: pawl
  labels:
    app.kubernetes.io/name: pawl
    app.kubernetes.io/instance: "pawl"
    app.kubernetes.io/component: postgres
    app.kubernetes.io/version: "0.1.0"
spec:
  serviceName: pawl-postgres
  selector:
    matchLabels:
      app.kubernetes.io/name: pawl
      app.kubernetes.io/instance: "pawl"
      app.kubernetes.io/component: postgres
  template:
    metadata:
      # No version here, so that upgrading Pawl does not restart its database.
      labels:
        app.kubernetes.io/name: pawl
        app.kubernetes.io/instance: "pawl"
        app.kubernetes.io/component: postgres
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
      containers:
      - name: postgres
        image: "postgres:18"
        imagePullPolicy: IfNotPresent
        command: [sh, -ec, "#!/bin/sh\n# Starts the bundled Postgres. It relies on no image's entry point.\nif [ ! -d \"$$PGDATA\" ]; then\n  rm -rf \"$$PGDATA.new\"\n  initdb --pgdata \"$$PGDATA.new\" --username pawl --auth scram-sha-256 --pwfile /password/password --encoding UTF8 --no-locale\n  echo \"host all pawl all scram-sha-256\" >\"$$PGDATA.new/pg_hba.conf\"\n  mv \"$$PGDATA.new\" \"$$PGDATA\"\nfi\n# A volume's fsGroup makes the folder writable by the group, which Postgres refuses.\nchmod 700 \"$$PGDATA\"\n# It names a process of an earlier container, whose id may be in use again.\nrm -f \"$$PGDATA/postmaster.pid\"\n# The Secret may have been made anew while the volume lasted.\necho \"ALTER ROLE pawl PASSWORD '$$(cat /password/password)'\" | postgres --single postgres >/dev/null\nexec postgres -c listen_addresses='*' -c unix_socket_directories= -c shared_buffers=256MB -c max_wal_size=2GB -c autovacuum_naptime=5s\n"]
        env:
        - {name: PGDATA, value: /data/postgres}
        ports:
        - {name: postgres, containerPort: 5432}
        readinessProbe:
          exec: {command: [pg_isready, --host=127.0.0.1, --username=pawl, --dbname=postgres]}
          periodSeconds: 2
          timeoutSeconds: 5
        lifecycle:
          # On SIGTERM Postgres would wait for its clients to leave.
          preStop:
            exec: {command: [pg_ctl, stop, --mode=fast, --no-wait]}
        resources: {"requests":{"cpu":"100m","memory":"512Mi"}}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          runAsNonRoot: true
          capabilities: {drop: [ALL]}
          seccompProfile: {type: RuntimeDefault}
        volumeMounts:
        - {name: data, mountPath: /data}
        - {name: password, mountPath: /password, readOnly: true}
      volumes:
      # The operator makes this Secret when it first starts.
      - name: password
        secret: {secretName: pawl-postgres}
  volumeClaimTemplates:
  - metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests: {storage: 10Gi}
