apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: fan-out}
spec:
  steps:
  - name: each
    forEach: {in: "<% range(input) %>", concurrency: "<% input %>"}
    activity: {queue: math, type: add, input: "<% item %>"}
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: repeat}
spec:
  steps:
  - name: rounds
    repeat: {}
    steps:
    - name: gate
      if: "<% index % input == 0 %>"
      steps:
      - {name: go, signal: {name: go}}
      - {name: began, set: {began: "<% now %>"}}
    - name: add
      activity: {queue: math, type: add, input: "<% index %>"}
    - name: ended
      if: "<% steps.add.output % input == 0 %>"
      set: {done: "<% steps.add.output %>", millis: "<% double(string(now - timestamp(vars.began)).replace('s', '')) * 1000 %>"}
