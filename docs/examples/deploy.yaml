# A deploy that waits for approval from Git, and holds a lock so that only one touches production at a time.
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: roll-out}
spec:
  steps:
  - name: apply
    pod:
      image: busybox:1.35
      env:
      - {name: VERSION, value: "<% input.version %>"}
      - {name: STAGE, value: "<% input.stage %>"}
      script: echo "rolling $VERSION out to $STAGE"
---
apiVersion: pawl.dev/v1alpha1
kind: Workflow
metadata: {name: deploy}
spec:
  # A commit that changes the version cancels this run and starts another.
  onChange: Rerun
  input: {version: 1.4.0}
  steps:
  - name: staging
    workflow: {template: roll-out, input: {version: "<% input.version %>", stage: staging}}
  - name: approval
    signal: {name: approve, where: "<% signal.version == input.version %>"}
    timeout: 7d
  - name: production
    lock: {key: production}
    workflow: {template: roll-out, input: {version: "<% input.version %>", stage: production}}
  output: "<% input.version %> is live"

  # The approval is the commit that adds this. Until then, the run waits.
  signals:
  - {id: approve-1.4.0, name: approve, payload: {version: 1.4.0}}
