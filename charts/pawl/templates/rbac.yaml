{{- $name := include "pawl.name" . -}}
{{- $labels := include "pawl.labels" (list . "operator") -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
rules:
- apiGroups: [pawl.dev]
  resources: [workflows, workflowtemplates, taskqueues, workflowschedules]
  verbs: [get, list, watch]
- apiGroups: [pawl.dev]
  resources: [workflows/status, workflowtemplates/status, taskqueues/status, workflowschedules/status]
  verbs: [patch]
# To tell a deleted Workflow from one that went with its namespace or its CRD.
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, list, watch]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames: [workflows.pawl.dev]
  verbs: [get, list, watch]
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
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
- {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
rules:
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [{{ $name }}]
  verbs: [create, patch]
{{- if not .Values.postgres.existingSecret }}
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [{{ $name }}-postgres]
  verbs: [get, create, patch]
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
- {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace }}}
---
# Writing a definition or a queue amounts to creating pods, so only the roles that can do that gain these.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-edit
  labels: {{- include "pawl.labels" (list . "roles") | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
- apiGroups: [pawl.dev]
  resources: [workflows, workflowtemplates, taskqueues, workflowschedules]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
- apiGroups: [pawl.dev]
  resources: [runs, files]
  verbs: [get, list, create]
- apiGroups: [pawl.dev]
  resources: [runs/signal, runs/cancel, runs/terminate, runs/pause, runs/resume, runs/retry, runs/rollback, taskqueues/exchange]
  verbs: [create]
