apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: files}
spec:
  steps:
  - {name: write, activity: {queue: math, type: write, input: "<% input %>"}}
  - {name: read, activity: {queue: math, type: read, files: {all: "<% steps.write.files %>"}}}
