{{- $name := include "pawl.name" . -}}
{{- $values := .Values -}}
{{- $claim := and (not $values.files.url) $values.files.existingClaim -}}
{{- $onOneNode := and $claim (not $values.files.readWriteMany) -}}
{{- $volumes := dict -}}
{{- with $claim -}}
{{- $_ := dict "persistentVolumeClaim" (dict "claimName" .) | set $volumes "files" -}}
{{- end -}}
{{- with $values.tls.existingSecret -}}
{{- $_ := dict "secret" (dict "secretName" .) | set $volumes "tls" -}}
{{- end -}}
{{- with $values.postgres.existingSecret -}}
{{- $authority := dict "key" "ca.crt" "path" "ca.crt" | list -}}
{{- $_ := dict "secret" (dict "secretName" . "items" $authority "optional" true) | set $volumes "postgres" -}}
{{- end -}}
{{- $front := ternary "api" "operator" (gt (int $values.api.replicas) 0) -}}
{{- range $component := uniq (list "operator" $front) }}
{{- $part := list $ $component }}
{{- $isApi := eq $component "api" }}
{{- $own := ternary $values.api $values $isApi }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}{{ if $isApi }}-api{{ end }}
  namespace: {{ $.Release.Namespace }}
  labels: {{- include "pawl.labels" $part | nindent 4 }}
spec:
  replicas: {{ int $own.replicas }}
  strategy:
    type: RollingUpdate
    # The first ready pod of a new version takes every shard, so the others start with it and soon share the load.
    # No pod stops before its replacement is ready, so a version that cannot start takes nothing down.
    rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}
  selector:
    matchLabels: {{- include "pawl.selector" $part | nindent 6 }}
  template:
    metadata:
      labels: {{- include "pawl.labels" $part | nindent 8 }}
        pawl.dev/replica: "true"
        # The Service goes by this, so that old pods serve until those that take their place do.
        pawl.dev/front: {{ eq $component $front | quote }}
        {{- if $onOneNode }}
        pawl.dev/files: claim
        {{- end }}
        {{- range $key, $value := $values.podLabels }}
        {{ quote $key }}: {{ quote $value }}
        {{- end }}
      {{- with $values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      {{- include "pawl.pod" $ | nindent 6 }}
      {{- if $onOneNode }}
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels: {app.kubernetes.io/instance: {{ $.Release.Name | quote }}, pawl.dev/files: claim}
      {{- else }}
      topologySpreadConstraints:
      {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
      - topologyKey: {{ . }}
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels: {{- include "pawl.selector" $part | nindent 12 }}
      {{- end }}
      {{- end }}
      containers:
      - name: operator
        image: {{ include "pawl.image" (list $ $values.image) }}
        imagePullPolicy: {{ $values.image.pullPolicy }}
        args:
        - operator
        - --service={{ $name }}
        - --pod-ip=$(POD_IP)
        - --tunnel-listen=0.0.0.0:8445
        - --worker-image=$(WORKER_IMAGE)
        - --worker-pull-policy={{ $values.workerImage.pullPolicy }}
        - --start-grace={{ $values.startGrace }}
        - --retention={{ $values.retention }}
        - --run-memory={{ int $values.runMemory }}
        - --seize-after={{ $values.site.seizeAfter }}
        - --files-retention={{ $values.files.retention }}
        {{- range $values.namespaces }}
        - --serve={{ . }}
        {{- end }}
        {{- if $values.tls.existingSecret }}
        - --tls-folder=/tls
        {{- else }}
        - --tls-generation={{ int $values.tls.generation }}
        {{- range append $values.tls.names $values.ingress.host | compact | uniq }}
        - {{ printf "--tls-name=%s" . | quote }}
        {{- end }}
        {{- end }}
        {{- with $values.site.name }}
        - {{ printf "--site=%s" . | quote }}
        {{- end }}
        {{- if $values.site.join }}
        - --join
        {{- end }}
        {{- if $isApi }}
        - --api-only
        {{- end }}
        {{- if or $values.files.url $claim }}
        - {{ printf "--files=%s" ($values.files.url | default "file:///files/pawl") | quote }}
        {{- end }}
        {{- if not $values.postgres.existingSecret }}
        - --bundled-postgres={{ $name }}-postgres
        {{- end }}
        env:
        - name: POD_IP
          valueFrom: {fieldRef: {fieldPath: status.podIP}}
        # Here, where kustomize can replace it.
        - name: WORKER_IMAGE
          value: {{ include "pawl.image" (list $ $values.workerImage) }}
        {{- range $values.env }}
        - {{ toJson . }}
        {{- end }}
        {{- with $values.tls.alsoTrust }}
        - name: PAWL_ALSO_TRUST
          value: {{ quote . }}
        {{- end }}
        {{- with $values.postgres.existingSecret }}
        - name: PAWL_DATABASE_URL
          valueFrom: {secretKeyRef: {name: {{ . | quote }}, key: uri}}
        {{- end }}
        {{- with $values.files.existingSecret }}
        envFrom: [{secretRef: {name: {{ . | quote }}}}]
        {{- end }}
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
        resources: {{ toJson $own.resources }}
        securityContext: {{- include "pawl.restricted" . | nindent 10 }}
      {{- if $volumes }}
        volumeMounts:
        {{- range $volume, $_ := $volumes }}
        - {name: {{ $volume }}, mountPath: /{{ $volume }}}
        {{- end }}
      volumes:
      {{- range $volume, $source := $volumes }}
      - {{ merge (dict "name" $volume) $source | toJson }}
      {{- end }}
      {{- end }}
      {{- if $claim }}
      securityContext: {fsGroup: 65532, fsGroupChangePolicy: OnRootMismatch}
      {{- end }}
{{- /* Pods that must share a node can only leave it together, so a budget would block its drain. */}}
{{- if not $onOneNode }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}{{ if $isApi }}-api{{ end }}
  namespace: {{ $.Release.Namespace }}
  labels: {{- include "pawl.labels" $part | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "pawl.selector" $part | nindent 6 }}
{{- end }}
{{- end }}
