{{- /* Roles for people and programs. None is bound, and none adds to the built-in `view`: payloads may be secret. */ -}}
{{- $name := include "pawl.name" . -}}
{{- $labels := include "pawl.labels" (list . "roles") -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-viewer
  labels: {{- $labels | nindent 4 }}
rules:
- apiGroups: [pawl.dev]
  resources: [workflows, workflowtemplates, taskqueues, workflowschedules, runs, files]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-signaller
  labels: {{- $labels | nindent 4 }}
rules:
- apiGroups: [pawl.dev]
  resources: [runs/signal]
  verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-starter
  labels: {{- $labels | nindent 4 }}
rules:
# Files, as a run's input may point to some.
- apiGroups: [pawl.dev]
  resources: [runs, files]
  verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-author
  labels: {{- $labels | nindent 4 }}
    {{- if .Values.rbac.aggregate }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    {{- end }}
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
# It has no `installation/import`: a snapshot holds definitions, so that amounts to creating pods in any namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-admin
  labels: {{- $labels | nindent 4 }}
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
