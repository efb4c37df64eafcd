{{- $name := include "pawl.name" . -}}
{{- $operator := list . "operator" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "pawl.labels" $operator | nindent 4 }}
spec:
  # One replica holds all the shards, and a second would not be ready until the first had gone.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "pawl.selector" $operator | nindent 6 }}
  template:
    metadata:
      labels: {{- include "pawl.labels" $operator | nindent 8 }}
    spec:
      serviceAccountName: {{ $name }}
      enableServiceLinks: false
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      containers:
      - name: operator
        image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
        imagePullPolicy: {{ .Values.image.pullPolicy }}
        args:
        - operator
        - --service={{ $name }}
        - --worker-image={{ .Values.workerImage.repository }}:{{ .Values.workerImage.tag | default .Chart.AppVersion }}
        - --worker-pull-policy={{ .Values.workerImage.pullPolicy }}
        - --start-grace={{ .Values.startGrace }}
        - --files-retention={{ .Values.files.retention }}
        {{- if or .Values.files.url .Values.files.existingClaim }}
        - {{ printf "--files=%s" (.Values.files.url | default "file:///files/pawl") | quote }}
        {{- end }}
        {{- if .Values.postgres.existingSecret }}
        env:
        - name: PAWL_DATABASE_URL
          valueFrom:
            secretKeyRef: {name: {{ .Values.postgres.existingSecret | quote }}, key: uri}
        {{- else }}
        - --bundled-postgres={{ $name }}-postgres
        {{- end }}
        {{- with .Values.files.existingSecret }}
        envFrom: [{secretRef: {name: {{ . | quote }}}}]
        {{- end }}
        ports:
        - {name: api, containerPort: 8443}
        - {name: health, containerPort: 8080}
        readinessProbe:
          httpGet: {path: /readyz, port: health}
          periodSeconds: 1
          timeoutSeconds: 3
          failureThreshold: 5
        livenessProbe:
          httpGet: {path: /healthz, port: health}
          timeoutSeconds: 5
          failureThreshold: 6
        resources: {{ toJson .Values.resources }}
        securityContext: {{- include "pawl.restricted" . | nindent 10 }}
      {{- with .Values.files.existingClaim }}
        volumeMounts: [{name: files, mountPath: /files}]
      securityContext: {fsGroup: 65532, fsGroupChangePolicy: OnRootMismatch}
      volumes: [{name: files, persistentVolumeClaim: {claimName: {{ . | quote }}}}]
      {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "pawl.labels" $operator | nindent 4 }}
spec:
  selector: {{- include "pawl.selector" $operator | nindent 4 }}
  ports:
  - {name: api, port: 443, targetPort: api}
  - {name: metrics, port: 8080, targetPort: health}
